import { useMutation } from '@tanstack/react-query';
import { createContext, use, useState } from 'react';
import type { DecisionOutcome } from '#core/contract/contract.ts';
import { ACTION_WORDS } from '#core/model/decision.ts';
import { type Finding, groupOf } from '#core/model/finding.ts';
import { automaticResult } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { recordDecision, type Verdict } from '../run/decisions.ts';
import { useEditor } from '../run/editor.ts';
import { announce, announceError } from '../ui/toast.tsx';
import { nextToDecide } from './listing.ts';
import { selectFinding } from './selection.ts';

interface Triage {
  /** The finding whose dismissal is being written. */
  dismissing: Finding | null;
  askToDismiss: (finding: Finding | null) => void;
  decide: (finding: Finding, verdict: Verdict) => void;
  error: Error | null;
  openInEditor: (path: string, line: number) => void;
  /** A patch without a repository has no files on disk. */
  hasFiles: boolean;
}

export const TriageContext = createContext<Triage | null>(null);

export function useTriage(): Triage {
  const triage = use(TriageContext);
  if (!triage) throw new Error('Findings are only decided on the Review screen.');
  return triage;
}

export function actionsFor(finding: Finding): Record<'dismiss' | 'confirm' | 'reopen', boolean> {
  return {
    dismiss: finding.status === 'open' || finding.awaits === 'second-opinion',
    confirm: groupOf(finding) === 'suspected',
    reopen: finding.status !== 'open' || finding.confirmed,
  };
}

export function useTriageOf({ run }: Report, listed: readonly Finding[]): Triage {
  const [dismissing, setDismissing] = useState<Finding | null>(null);
  const openInEditor = useEditor(run);
  const decision = useMutation({
    mutationFn: ({ finding, verdict }: { finding: Finding; verdict: Verdict }) =>
      recordDecision(run.id, finding.id, verdict),
    // A dismissal's error shows in its dialog, which keeps the note.
    onError: (error, { verdict }) => verdict.action !== 'dismissed' && announceError(error),
  });
  const decide = (finding: Finding, verdict: Verdict): void => {
    if (decision.isPending) return;
    // Whoever reopens a finding means to look at it again.
    const next = verdict.action === 'open' ? undefined : nextToDecide(listed, finding);
    const onSuccess = ({ gates }: DecisionOutcome): void => {
      const hasFreedGates = finding.blocks && automaticResult(gates) === 'pass';
      setDismissing(null);
      selectFinding(next ?? finding);
      announce(
        `${finding.label} ${ACTION_WORDS[verdict.action].toLowerCase()}${hasFreedGates ? '. Every gate passes now.' : ''}`,
      );
    };
    decision.mutate({ finding, verdict }, { onSuccess });
  };
  return {
    dismissing,
    askToDismiss(finding) {
      decision.reset();
      setDismissing(finding);
    },
    decide,
    error: decision.error,
    openInEditor,
    hasFiles: run.repository !== null,
  };
}
