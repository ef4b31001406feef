import { evaluateGates } from '../gates/gates.ts';
import { checkLevel } from '../gates/level.ts';
import type { History } from '../history/history.ts';
import type { RunFacts, StoredRun } from '../history/runs.ts';
import { sum } from '../model/collections.ts';
import { compareLabels, type Grade } from '../model/finding.ts';
import { worstResult } from '../model/gate.ts';
import type { Report, RunSummary } from '../model/run.ts';
import { findingOfSecret } from '../secrets/finding.ts';
import { applyVerdicts } from '../secrets/standing.ts';
import { applyDecisions, type DecisionsBySubject } from './standing.ts';

/** Statuses and gates are never stored: they follow from the run's facts and the decisions as they stand. */
export function buildReport(facts: RunFacts, decisions: DecisionsBySubject): Report {
  const { run, files, probes, change, sinceLastRun, notes } = facts;
  const secrets = facts.secrets.map((secret) => applyVerdicts(secret, decisions.get(secret.id)));
  const findings = [
    ...facts.findings.map((finding) => applyDecisions(finding, decisions)),
    ...secrets.filter(({ holds }) => holds === 'fail').map(findingOfSecret),
  ].sort(compareLabels);
  const gates = evaluateGates({ findings, secrets, probes });
  const check = checkLevel({ files, findings, change });
  return { schemaVersion: 1, run, files, findings, secrets, probes, gates, change, check, sinceLastRun, notes };
}

export function reportOf(history: History, { facts, repositoryId }: StoredRun): Report {
  return buildReport(facts, history.decisions.bySubject(repositoryId));
}

export function summarize({ run, files, findings, gates }: Report): RunSummary {
  const open = findings.filter(({ origin, status }) => origin === 'new' && status === 'open');
  const openOf = (grade: Grade): number => open.filter((finding) => finding.grade === grade).length;
  return {
    run,
    result: worstResult(gates),
    gates: gates.map(({ id, result }) => ({ id, result })),
    files: files.length,
    added: sum(files.map((file) => file.added)),
    deleted: sum(files.map((file) => file.deleted)),
    blocking: findings.filter((finding) => finding.blocks).length,
    open: { S1: openOf('S1'), S2: openOf('S2'), S3: openOf('S3') },
  };
}

/** The newest first. A summary that a decision outdated is worked out again here. */
export function listRuns(history: History, repositoryId: number | null, limit: number): RunSummary[] {
  if (repositoryId === null) return [];
  return history.runs.list(repositoryId, limit).map(
    ({ id, summary }) =>
      summary ??
      history.write(() => {
        const fresh = summarize(reportOf(history, history.runs.get(id)));
        history.runs.saveSummary(fresh);
        return fresh;
      }),
  );
}
