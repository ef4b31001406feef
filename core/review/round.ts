import { roundKey } from '../decisions/approvals.ts';
import type { History } from '../history/history.ts';
import type { StoredRun } from '../history/runs.ts';
import { automaticResult } from '../model/gate.ts';
import type { StoredScope } from '../model/scope.ts';
import { reportOf } from './report.ts';

/**
 * Names the runs that follow on from each other. These are the runs of one branch, except that a single commit
 * or a patch stands alone: looking through the log must not count as further rounds of the branch.
 */
export function seriesOf(scope: StoredScope, branch: string | null): string {
  const standsAlone = scope.mode === 'commit' || scope.mode === 'patch';
  return JSON.stringify(
    standsAlone ? [branch, scope.mode, scope.mode === 'commit' ? scope.commit : scope.name] : [branch],
  );
}

/** The round goes up when a failed run is followed by a run of changed, committed content, or when someone starts the next. */
export function nextRound(
  history: History,
  previous: StoredRun | null,
  next: { isCommitted: boolean; content: string },
): number {
  if (!previous) return 1;
  const { round } = previous.facts.run;
  if (history.decisions.bySubject(previous.repositoryId).has(roundKey(previous.facts))) return round + 1;
  if (!next.isCommitted) return round;
  // Runs of the work tree in between must not hide the failure that started the rework.
  const submitted = history.runs.latestCommitted(previous.repositoryId, previous.series);
  const isAnswered = (run: StoredRun | null): boolean =>
    run?.facts.run.round === round &&
    run.content !== next.content &&
    automaticResult(reportOf(history, run).gates) === 'fail';
  return isAnswered(previous) || isAnswered(submitted) ? round + 1 : round;
}
