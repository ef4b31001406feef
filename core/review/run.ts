import { randomBytes } from 'node:crypto';
import { applyPolicy } from '../config/policy.ts';
import type { Repository } from '../git/repository.ts';
import type { StoredFile } from '../history/files.ts';
import type { History } from '../history/history.ts';
import type { RunFacts, StoredRun } from '../history/runs.ts';
import type { Probe } from '../model/probe.ts';
import { isEmpty, type Report, type RunInfo } from '../model/run.ts';
import type { Scope, StoredScope } from '../model/scope.ts';
import { type Candidate, candidatesOf } from '../secrets/identity.ts';
import { takeSnapshot } from '../snapshot/take.ts';
import { analyze, type Emit } from './analyze.ts';
import type { AnalysisContext, Analyzer } from './analyzer.ts';
import { compareRuns } from './compare.ts';
import { changeOf, maskContents } from './contents.ts';
import { type Draft, draftsOf } from './draft.ts';
import { digest } from './fingerprint.ts';
import { assignLabels } from './labels.ts';
import { maskDeep } from './masking.ts';
import { type Identified, matchWithHistory } from './match.ts';
import { mergeDuplicates } from './merge.ts';
import { buildReport, summarize } from './report.ts';
import { nextRound, seriesOf } from './round.ts';

export interface ReviewRequest {
  /** Null only for a patch. */
  repository: Repository | null;
  scope: Scope;
  analyzers: readonly Analyzer[];
  history: History;
  /** Without it, earlier runs and decisions are read but nothing is written. */
  save: boolean;
  /** Where the run's own files go, relative to the repository. It is no part of the reviewed content. */
  outFolder?: string | undefined;
  signal: AbortSignal;
  emit: Emit;
}

export interface Review {
  report: Report;
  /** The masked files, by path. */
  contents: ReadonlyMap<string, StoredFile>;
}

/** All that analysis yields, masked. */
interface Evidence {
  drafts: Draft[];
  candidates: Candidate[];
  probes: Probe[];
  contents: Map<string, StoredFile>;
  run: Omit<RunInfo, 'round' | 'durationMs'>;
  notes: string[];
}

function storedScopeOf(scope: Scope): StoredScope {
  return scope.mode === 'patch' ? { mode: 'patch', name: scope.name } : scope;
}

async function gatherEvidence(request: ReviewRequest, context: AnalysisContext, startedAt: Date): Promise<Evidence> {
  const { repository, scope, emit } = request;
  const { snapshot } = context;
  const { results, masker } = await analyze(request.analyzers, context, emit);

  emit({ type: 'step', step: 'mask' });
  const drafts = results.flatMap((result) => draftsOf(result, context, masker));
  const candidates = candidatesOf(
    results.flatMap(({ secrets }) => secrets),
    () => request.history.secretKey(),
    masker,
  );
  const places = [...drafts.flatMap((draft) => (draft.isShown ? [draft, ...draft.trace] : [])), ...candidates];
  const contents = await maskContents(snapshot, places, masker);
  const run = {
    id: randomBytes(6).toString('hex'),
    mode: scope.mode,
    scope: storedScopeOf(scope),
    base: snapshot.base,
    head: snapshot.head,
    subject: maskDeep(snapshot.subject, masker),
    repository: repository && { path: repository.root, name: repository.name },
    branch: snapshot.branch,
    startedAt: startedAt.toISOString(),
  };
  const { probes, notes } = maskDeep({ probes: results.map(({ probe }) => probe), notes: snapshot.notes }, masker);

  emit({ type: 'step', step: 'merge' });
  return { drafts: mergeDuplicates(drafts), candidates, probes, contents, run, notes };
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
  const facts: RunFacts = { ...current, sinceLastRun, notes: evidence.notes };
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

/** One run, from the snapshot to the stored result. A cancelled or failed run stores nothing. */
export async function runReview(request: ReviewRequest): Promise<Review> {
  const startedAt = new Date();
  request.emit({ type: 'step', step: 'snapshot' });
  const taken = await takeSnapshot(request.repository, request.scope, request.signal, request.outFolder);
  try {
    const { snapshot, config } = await applyPolicy(taken, request.scope.mode, request.analyzers);
    return await review(request, { snapshot, config, signal: request.signal }, startedAt);
  } finally {
    await taken.close();
  }
}
