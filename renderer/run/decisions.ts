import type { DecisionInput, DecisionOutcome } from '#core/contract/contract.ts';
import { compareLabels } from '#core/model/finding.ts';
import type { Report } from '#core/model/run.ts';
import { client } from '../connection/client.ts';
import { api, queryClient } from '../connection/queries.ts';

export type Verdict = Pick<DecisionInput, 'action' | 'kind' | 'reason'>;

/** A verdict on a secret can add a finding or take one away, so the decided findings are replaced as a set. */
function withOutcome(report: Report, id: string, outcome: DecisionOutcome): Report {
  const findings = [...report.findings.filter((finding) => finding.id !== id), ...outcome.findings].sort(compareLabels);
  const secrets = report.secrets.map((secret) => outcome.secrets.find((decided) => decided.id === secret.id) ?? secret);
  return { ...report, ...outcome, findings, secrets };
}

/** Records a decision on a finding or a secret candidate, and brings every screen up to date with it. */
export async function recordDecision(runId: string, id: string, verdict: Verdict): Promise<DecisionOutcome> {
  const outcome = await client.runs.decide({ runId, ids: [id], ...verdict });
  const queryKey = api.runs.get.queryKey({ input: { runId } });
  // A refresh that began before the decision would bring the old gates back.
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, (report) => report && withOutcome(report, id, outcome));
  void queryClient.invalidateQueries({ queryKey: api.runs.list.key() });
  void queryClient.invalidateQueries({ queryKey: api.runs.get.key(), refetchType: 'none' });
  return outcome;
}
