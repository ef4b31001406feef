import { type Config, isRuleOn } from '../config/config.ts';
import type { RunFacts } from '../history/runs.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { FileChange } from '../model/file.ts';
import { leavesGap, type Probe } from '../model/probe.ts';
import type { Comparison, PastFinding, RunInfo } from '../model/run.ts';
import { SECRET_RULE } from '../model/secret.ts';
import { WRITTEN_RULE } from '../model/written.ts';
import { findingOfSecret } from '../secrets/finding.ts';

type Current = Pick<RunFacts, 'run' | 'files' | 'findings' | 'secrets' | 'probes'>;

export const LEFT_ALONE = 'It is still there, in code that this change leaves alone.';
const WRITTEN = 'A reviewer wrote it, and its code has changed or left the change.';
const SECRET_OUTSIDE = 'It is outside this change, and may still be in the code or its history.';
const UNTYPED = 'It was found with types that this run lacks, as when a package is not installed.';
export const OUTSIDE = 'Its file is outside this change.';

export interface ComparisonInput {
  previous: RunFacts;
  current: Current;
  /** Ids of findings that are still in the code, but not shown because the change leaves them alone. */
  unshown: ReadonlySet<string>;
  config: Config;
}

export function pastOf(finding: PastFinding): PastFinding {
  const { id, rule, title, analyzer, probe, severity, grade, origin, file, line, what, typed } = finding;
  return { id, rule, title, analyzer, probe, severity, grade, origin, file, line, what, ...(typed && { typed }) };
}

/** The index moves without a commit, and a patch has no base, so only these modes can show a revert. */
export function hasSameBase(previous: RunInfo, { mode, base }: RunInfo): boolean {
  return mode !== 'working' && mode !== 'patch' && mode === previous.mode && base === previous.base;
}

function lacksTypesOf({ typed = [] }: PastFinding, path: string, { untyped = [] }: Probe): boolean {
  return untyped.some((file) => file.path === path && typed.some((key) => file.keys.includes(key)));
}

export function whyNotReadAgain(past: PastFinding, file: FileChange, { probes }: Current): string | null {
  if (file.status === 'deleted') return null;
  const probe = probes.find(({ id }) => id === past.probe);
  if (!probe?.files.includes(file.path)) return 'Its file was not planned for analysis.';
  if (probe.status !== 'ran') return `Its probe did not run (${probe.status}).`;
  const isUnread = file.partial || probe.notAnalysed.some(({ path }) => path === file.path);
  if (isUnread) return 'Its file was not analysed in full.';
  return lacksTypesOf(past, file.path, probe) ? UNTYPED : null;
}

/** A change can cause a finding in a file that it leaves alone, such as a caller. That file's absence shows no revert. */
export function whyCauseMayRemain(past: PastFinding, previous: Current, { probes }: Current): string | null {
  const probe = probes.find(({ id }) => id === past.probe);
  if (!probe || previous.files.some(({ path }) => path === past.file)) return null;
  if (probe.status !== 'ran') return `Its probe did not run (${probe.status}).`;
  return lacksTypesOf(past, past.file, probe) ? UNTYPED : null;
}

/** The scan reads a change's new lines alone, so a value that has become part of the base is never seen again. */
function whySecretMayRemain(past: PastFinding, previous: RunInfo, { run, probes }: Current): string | null {
  if (!hasSameBase(previous, run) || previous.branch !== run.branch) return SECRET_OUTSIDE;
  const probe = probes.find(({ id }) => id === past.probe);
  return probe?.status === 'ran' && !leavesGap(probe) ? null : 'The secret scan did not cover this change.';
}

/** For the findings that no rule on a file's code stands behind. Undefined for all others. */
export function doubtOfItsKind(past: PastFinding, previous: RunInfo, current: Current): string | null | undefined {
  if (past.rule === WRITTEN_RULE) return WRITTEN;
  return past.rule === SECRET_RULE ? whySecretMayRemain(past, previous, current) : undefined;
}

/** Null when the finding's absence proves that it is gone. */
function whyNotChecked(past: PastFinding, file: FileChange | undefined, input: ComparisonInput): string | null {
  const doubt = doubtOfItsKind(past, input.previous.run, input.current);
  if (doubt !== undefined) return doubt;
  if (input.config.analyzers[past.analyzer]?.enabled === false) return 'Its analyzer is turned off.';
  if (!isRuleOn(input.config, past.rule)) return 'Its rule is turned off.';
  if (input.unshown.has(past.id)) return LEFT_ALONE;
  if (file) return whyNotReadAgain(past, file, input.current);
  const mayBeReverted = past.origin === 'new' && hasSameBase(input.previous.run, input.current.run);
  return mayBeReverted ? whyCauseMayRemain(past, input.previous, input.current) : OUTSIDE;
}

/** Counts the findings in a finding's file that it could have merged into. */
function standInCounter({ findings }: Current): (past: PastFinding) => number {
  const byRule = memoize((past: string) =>
    groupBy(
      findings.filter(({ rule, alsoReportedAs }) => rule === past || alsoReportedAs.includes(past)),
      ({ file }) => file,
    ),
  );
  return (past) =>
    byRule(past.rule)
      .get(past.file)
      ?.filter(({ rule, analyzer }) => rule !== past.rule || analyzer !== past.analyzer).length ?? 0;
}

/** Tells whether a finding that is gone lives on inside another: more stand for it than did before. */
export function mergedAwayBetween(before: Current, now: Current): (past: PastFinding) => boolean {
  const [countBefore, countNow] = [standInCounter(before), standInCounter(now)];
  return (past) => countNow(past) > countBefore(past);
}

export function filesByEitherPath(files: readonly FileChange[]): Map<string | null, FileChange> {
  return new Map(files.flatMap((file) => [[file.oldPath, file] as const, [file.path, file] as const]));
}

/** With the secrets that the engine found. An analyst's verdict is no fact of a run. */
function findingsIn({ run, findings, secrets }: Current): PastFinding[] {
  const found = secrets.filter(({ engineVerdict }) => engineVerdict === 'found');
  const standing = { verdict: 'found', decidedBy: 'engine', holds: 'fail' } as const;
  return [...findings, ...found.map((secret) => findingOfSecret({ ...secret, ...standing, decisions: [] }, run.round))];
}

/** Absence of evidence is not a fix: a finding is fixed only where its probe read its file again. */
export function compareRuns(input: ComparisonInput): Comparison {
  const { previous, current } = input;
  const files = filesByEitherPath(current.files);
  // No later run can settle a secret that has left the change.
  const unsettled =
    previous.sinceLastRun?.notChecked.filter(({ file, reason }) => files.has(file) && reason !== SECRET_OUTSIDE) ?? [];
  const earlier = [...findingsIn(previous), ...unsettled].map(pastOf);
  const earlierIds = new Set(earlier.map(({ id }) => id));
  const currentIds = new Set([...current.findings, ...current.secrets].map(({ id }) => id));

  const comparison: Comparison = {
    previousRun: previous.run.id,
    new: findingsIn(current).flatMap(({ id }) => (earlierIds.has(id) ? [] : id)),
    fixed: [],
    notChecked: [],
  };
  const isMergedAway = mergedAwayBetween(previous, current);
  // A finding whose code was edited goes on under a new id. That is no fix.
  const replaced = new Set(current.findings.map(({ replaces }) => replaces));
  for (const past of earlier.filter(({ id }) => !currentIds.has(id) && !replaced.has(id))) {
    if (isMergedAway(past)) continue;
    const reason = whyNotChecked(past, files.get(past.file), input);
    if (reason === null) comparison.fixed.push(past);
    else comparison.notChecked.push({ ...past, reason });
  }
  return comparison;
}
