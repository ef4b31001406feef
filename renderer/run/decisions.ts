import type { DecisionInput, DecisionOutcome } from '#core/contract/contract.ts';
import type { Approval } from '#core/model/approval.ts';
import { compareLabels } from '#core/model/finding.ts';
import type { Report } from '#core/model/run.ts';
import { client } from '../connection/client.ts';
import { api, queryClient } from '../connection/queries.ts';

export type Verdict = Omit<DecisionInput, 'runId' | 'ids'>;

/** A verdict on a secret can add a finding or take one away, so the decided findings are replaced as a set. */
function withOutcome(report: Report, ids: readonly string[], outcome: DecisionOutcome): Report {
  const findings = [...report.findings.filter(({ id }) => !ids.includes(id)), ...outcome.findings].sort(compareLabels);
  const secrets = report.secrets.map((secret) => outcome.secrets.find((decided) => decided.id === secret.id) ?? secret);
  return { ...report, ...outcome, findings, secrets };
}

/** Brings every screen up to date. */
async function show(runId: string, ids: readonly string[], outcome: DecisionOutcome): Promise<DecisionOutcome> {
  const queryKey = api.runs.get.queryKey({ input: { runId } });
  // A refresh that began before the decision would bring the old gates back.
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, (report) => report && withOutcome(report, ids, outcome));
  void queryClient.invalidateQueries({ queryKey: api.runs.list.key() });
  void queryClient.invalidateQueries({ queryKey: api.carries.ledger.key() });
  void queryClient.invalidateQueries({ queryKey: api.runs.get.key(), refetchType: 'none' });
  return outcome;
}

/** Records a decision on a finding or a secret candidate. */
export async function recordDecision(runId: string, id: string, verdict: Verdict): Promise<DecisionOutcome> {
  return show(runId, [id], await client.runs.decide({ runId, ids: [id], ...verdict }));
}

export async function recordApproval(runId: string, approval: Approval): Promise<DecisionOutcome> {
  const outcome = await client.runs.approve({ runId, approval });
  return show(
    runId,
    outcome.findings.map(({ id }) => id),
    outcome,
  );
}
