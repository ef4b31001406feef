import type { History } from '../history/history.ts';
import type { RunFacts, StoredRun } from '../history/runs.ts';
import { InputError } from '../model/errors.ts';
import { isEmpty, type Report } from '../model/run.ts';
import { sweepScratch } from '../snapshot/scratch.ts';
import { takeSnapshot } from '../snapshot/take.ts';
import type { AnalysisContext } from './analyzer.ts';
import { compareRuns } from './compare.ts';
import { changeOf } from './contents.ts';
import { type Evidence, type EvidenceRequest, gatherEvidence } from './evidence.ts';
import { digest } from './fingerprint.ts';
import { assignLabels } from './labels.ts';
import { maskTyped } from './masking.ts';
import { type Identified, matchWithHistory } from './match.ts';
import { prepare } from './prepare.ts';
import { buildReport, summarize } from './report.ts';
import { nextRound, seriesOf } from './round.ts';

export interface ReviewRequest extends EvidenceRequest {
  /** Without it, earlier runs and decisions are read but nothing is written. */
  save: boolean;
  /** Where the run's own files go, relative to the repository. It is no part of the reviewed content. */
  outFolder?: string | undefined;
}

export interface Review {
  report: Report;
  /** The masked files, by path. */
  contents: Evidence['contents'];
}

/** Places the run after the earlier ones of its review. */
function continueReview(
  { history, repositoryId }: { history: History; repositoryId: number | null },
  { snapshot, config }: AnalysisContext,
  evidence: Evidence,
  identified: readonly Identified[],
): Omit<StoredRun, 'repositoryId'> {
  const series = seriesOf(evidence.run.scope, snapshot.branch);
  const previous = history.runs.latest(repositoryId, series);
  const content = digest(
    snapshot.files.flatMap(({ path }) => [path, evidence.contents.get(path)?.after?.key ?? null]),
    32,
  );
  const round = nextRound(history, previous, { isCommitted: snapshot.head !== null, content });
  const current = {
    run: { ...evidence.run, round, durationMs: Date.now() - Date.parse(evidence.run.startedAt) },
    files: snapshot.files.map(changeOf),
    ...assignLabels(identified, evidence.candidates),
    probes: evidence.probes,
  };
  const unshown = new Set(identified.filter(({ isShown }) => !isShown).map(({ id }) => id));
  const sinceLastRun = previous && compareRuns({ previous: previous.facts, current, unshown, config });
  const facts: RunFacts = { ...current, sinceLastRun, change: evidence.change, notes: evidence.notes };
  return { facts, series, content };
}

async function review(request: ReviewRequest, context: AnalysisContext, startedAt: Date): Promise<Review> {
  const { history, repository, emit } = request;
  const { snapshot } = context;
  const evidence = await gatherEvidence(request, context, startedAt);
  const { contents } = evidence;

  emit({ type: 'step', step: 'match' });
  const repositoryId = history.repositories.idOf(repository);
  const identified = await matchWithHistory(evidence.drafts, { history, repositoryId, snapshot, contents });
  const run = continueReview({ history, repositoryId }, context, evidence, identified);

  emit({ type: 'step', step: 'gates' });
  const report = buildReport(run.facts, history.decisions.bySubject(repositoryId));

  request.signal.throwIfAborted();
  if (isEmpty(report)) {
    emit({ type: 'empty' });
  } else if (request.save) {
    emit({ type: 'step', step: 'store' });
    history.saveRun(repository, { ...run, summary: summarize(report), contents, identities: identified });
    emit({ type: 'stored', runId: report.run.id });
  }
  return { report, contents };
}

async function snapshotAndReview(request: ReviewRequest): Promise<Review> {
  const startedAt = new Date();
  request.emit({ type: 'step', step: 'snapshot' });
  // What a killed run left behind is not masked, so it must not wait for the next run that needs a folder.
  const sweeping = Promise.allSettled([sweepScratch()]);
  const taken = await takeSnapshot(request.repository, request.scope, request.signal, request.outFolder);
  try {
    const { analyzers, context } = await prepare(taken, request);
    return await review({ ...request, analyzers }, context, startedAt);
  } finally {
    await Promise.all([taken.close(), sweeping]);
  }
}

/** One run, from the snapshot to the stored result. A cancelled or failed run stores nothing. */
export function runReview(request: ReviewRequest): Promise<Review> {
  return snapshotAndReview(request).catch((error: unknown) => {
    // A refusal may quote the patch or the config that it refuses.
    throw error instanceof InputError ? new InputError(maskTyped(request.analyzers, error.message)) : error;
  });
}
