import { useMutation } from '@tanstack/react-query';
import { createContext, use, useState } from 'react';
import type { DecisionOutcome } from '#core/contract/contract.ts';
import { ACTION_WORDS } from '#core/model/decision.ts';
import type { Finding } from '#core/model/finding.ts';
import { automaticResult } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { recordApproval, recordDecision, type Verdict } from '../run/decisions.ts';
import { useEditor } from '../run/editor.ts';
import { announce, announceError } from '../ui/toast.tsx';
import { selectFinding } from './selection.ts';

/** A decision that is written in a dialog. */
export type Motion = 'dismiss' | 'carry' | 'accept' | 'refuse' | 'lockWindow';

interface Triage {
  asked: { finding: Finding; motion: Motion } | null;
  ask: (finding: Finding, motion: Motion) => void;
  cancel: () => void;
  decide: (finding: Finding, verdict: Verdict) => void;
  signLockWindow: (finding: Finding, reason: string) => void;
  error: Error | null;
  openInEditor: (path: string, line: number) => void;
  /** A patch without a repository has no files on disk. */
  hasFiles: boolean;
}

export const TriageContext = createContext<Triage | null>(null);

export function useTriage(): Triage {
  const triage = use(TriageContext);
  if (!triage) throw new Error('Findings are only decided on the Review and Carries screens.');
  return triage;
}

interface Step {
  finding: Finding;
  record: () => Promise<DecisionOutcome>;
  /** What to announce, and to select, afterwards. */
  done: string;
  next: Finding | undefined;
}

export function useTriageOf({ run }: Report, nextAfter: (decided: Finding) => Finding | undefined): Triage {
  const [asked, setAsked] = useState<Triage['asked']>(null);
  const openInEditor = useEditor(run);
  const decision = useMutation({
    mutationFn: ({ record }: Step) => record(),
    // A dialog shows its own error, and keeps the note.
    onError: (error) => asked === null && announceError(error),
  });
  const take = (step: Step): void => {
    if (decision.isPending) return;
    const onSuccess = ({ gates }: DecisionOutcome): void => {
      const hasFreedGates = step.finding.blocks && automaticResult(gates) === 'pass';
      setAsked(null);
      selectFinding(step.next ?? step.finding);
      announce(`${step.done}${hasFreedGates ? '. The automatic gates pass now.' : ''}`);
    };
    decision.mutate(step, { onSuccess });
  };
  return {
    asked,
    ask(finding, motion) {
      decision.reset();
      setAsked({ finding, motion });
    },
    cancel: () => setAsked(null),
    decide(finding, verdict) {
      // Whoever reopens a finding means to look at it again.
      const next = verdict.action === 'open' ? undefined : nextAfter(finding);
      const done = `${finding.label} ${ACTION_WORDS[verdict.action].toLowerCase()}`;
      take({ finding, next, done, record: () => recordDecision(run.id, finding.id, verdict) });
    },
    signLockWindow(finding, reason) {
      const approval = { type: 'lock-window', file: finding.file, reason } as const;
      take({ finding, next: undefined, done: 'Lock window signed', record: () => recordApproval(run.id, approval) });
    },
    error: decision.error,
    openInEditor,
    hasFiles: run.repository !== null,
  };
}
