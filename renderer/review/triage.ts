import { useMutation } from '@tanstack/react-query';
import { createContext, use, useState } from 'react';
import type { DecisionInput, DecisionOutcome } from '#core/contract/contract.ts';
import type { DecisionAction } from '#core/model/decision.ts';
import { type Finding, groupOf } from '#core/model/finding.ts';
import { worstResult } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { client } from '../connection/client.ts';
import { api, queryClient } from '../connection/queries.ts';
import { announce, announceError } from '../ui/toast.tsx';
import { nextToDecide } from './listing.ts';
import { selectFinding } from './selection.ts';

export type Verdict = Pick<DecisionInput, 'action' | 'kind' | 'reason'>;

export interface Triage {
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
    dismiss: finding.status === 'open',
    confirm: groupOf(finding) === 'suspected',
    reopen: finding.status !== 'open' || finding.confirmed,
  };
}

function withOutcome(report: Report, outcome: DecisionOutcome): Report {
  const decided = new Map(outcome.findings.map((finding) => [finding.id, finding]));
  return { ...report, ...outcome, findings: report.findings.map((finding) => decided.get(finding.id) ?? finding) };
}

async function record(runId: string, finding: Finding, verdict: Verdict): Promise<DecisionOutcome> {
  const outcome = await client.runs.decide({ runId, ids: [finding.id], ...verdict });
  const queryKey = api.runs.get.queryKey({ input: { runId } });
  // A refresh that began before the decision would bring the old gates back.
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, (report) => report && withOutcome(report, outcome));
  void queryClient.invalidateQueries({ queryKey: api.runs.list.key() });
  void queryClient.invalidateQueries({ queryKey: api.runs.get.key(), refetchType: 'none' });
  return outcome;
}

const DONE: Record<DecisionAction, string> = { dismissed: 'dismissed', confirmed: 'confirmed', open: 'reopened' };

export function useTriageOf({ run }: Report, listed: readonly Finding[]): Triage {
  const [dismissing, setDismissing] = useState<Finding | null>(null);
  const editor = useMutation(api.runs.openInEditor.mutationOptions({ onError: announceError }));
  const decision = useMutation({
    mutationFn: ({ finding, verdict }: { finding: Finding; verdict: Verdict }) => record(run.id, finding, verdict),
    // A dismissal's error shows in its dialog, which keeps the note.
    onError: (error, { verdict }) => verdict.action !== 'dismissed' && announceError(error),
  });
  const decide = (finding: Finding, verdict: Verdict): void => {
    if (decision.isPending) return;
    // Whoever reopens a finding means to look at it again.
    const next = verdict.action === 'open' ? undefined : nextToDecide(listed, finding);
    const onSuccess = ({ gates }: DecisionOutcome): void => {
      const hasFreedGates = finding.blocks && worstResult(gates) === 'pass';
      setDismissing(null);
      selectFinding(next ?? finding);
      announce(`${finding.label} ${DONE[verdict.action]}${hasFreedGates ? '. Every gate passes now.' : ''}`);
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
    openInEditor: (path, line) => editor.mutate({ runId: run.id, path, line }),
    hasFiles: run.repository !== null,
  };
}
