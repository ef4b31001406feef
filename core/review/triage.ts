import { randomUUID } from 'node:crypto';
import { readUser, type Repository } from '../git/repository.ts';
import type { History } from '../history/history.ts';
import type { StoredRun } from '../history/runs.ts';
import { type Decision, type DecisionAction, type DismissalKind, kindNamedIn, type Person } from '../model/decision.ts';
import { InputError } from '../model/errors.ts';
import type { FindingFacts } from '../model/finding.ts';

export interface Verdict {
  action: DecisionAction;
  kind?: DismissalKind | undefined;
  reason?: string | undefined;
}

export interface Target {
  run: StoredRun;
  finding: FindingFacts;
}

export async function whoDecides(repository: Repository | null): Promise<Person> {
  const user = await readUser(repository);
  if (user) return user;
  throw new InputError(
    'A decision records who made it, and git has no identity here. ' +
      'Set one with `git config --global user.name NAME` and `git config --global user.email EMAIL`.',
  );
}

export function targetIn(run: StoredRun, id: string): Target {
  const finding = run.facts.findings.find((candidate) => candidate.id === id);
  if (!finding) throw new InputError(`Run ${run.facts.run.id} has no finding ${id}.`);
  return { run, finding };
}

/** Records one decision per finding: all of them, or none. */
export function decide(history: History, targets: readonly Target[], verdict: Verdict, by: Person): void {
  const isDismissal = verdict.action === 'dismissed';
  const reason = verdict.reason?.trim() ?? '';
  if (isDismissal && !verdict.kind && reason === '') {
    throw new InputError('Dismissing takes a reason: false positive, accepted risk or won’t fix.');
  }
  const at = new Date().toISOString();
  history.write(() => {
    for (const { run, finding } of targets) {
      const decision: Decision = {
        id: randomUUID(),
        subject: finding.id,
        action: verdict.action,
        kind: isDismissal ? (verdict.kind ?? kindNamedIn(reason)) : null,
        reason,
        by,
        at,
        supersedes: history.decisions.latestId(run.repositoryId, finding.id),
        ceiling: isDismissal ? (finding.measure?.value ?? null) : null,
      };
      history.decisions.add(run.repositoryId, decision);
      history.runs.outdateSummaries(run.repositoryId, finding.id);
    }
  });
}
