import type { History } from '../history/history.ts';
import type { StoredRun } from '../history/runs.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import type { FileChange } from '../model/file.ts';
import { type Finding, FINDING_GROUPS, groupOf } from '../model/finding.ts';
import type { RunComparison } from '../model/history.ts';
import { leavesGap, type Probe } from '../model/probe.ts';
import {
  doubtOfItsKind,
  filesByEitherPath,
  hasSameBase,
  LEFT_ALONE,
  mergedAwayBetween,
  OUTSIDE,
  pastOf,
  whyCauseMayRemain,
  whyNotReadAgain,
} from './compare.ts';
import { reportOf } from './report.ts';

/** A finding and those that the edits of its code made of it. */
interface Family {
  ids: string[];
  /** When the last of them was seen: after the later run, in it (0), or before it. */
  seenSince: number;
}

function familiesOf(history: History, to: StoredRun, ids: readonly string[]): (id: string) => Family {
  const descents = history.lookups.descents(to.repositoryId, to.facts.run.id, ids);
  const parents = new Map(descents.map(({ id, replaces }) => [id, replaces]));
  const founderOf = (id: string): string => {
    const parent = parents.get(id);
    return parent ? founderOf(parent) : id;
  };
  const families = groupBy(descents, ({ id }) => founderOf(id));
  return (id) => {
    const members = families.get(founderOf(id)) ?? [];
    return { ids: members.map((each) => each.id), seenSince: Math.max(-1, ...members.map((each) => each.seenSince)) };
  };
}

/** A run keeps no config. A built-in probe lists the rules that were on, and a plug-in's reply has all that it saw. */
function isRuleOff({ rule }: Finding, file: FileChange, { rules, reply }: Probe): boolean {
  if (rules.length > 0) return !rules.includes(rule);
  const replied = reply && 'findings' in reply ? reply.findings : [];
  return replied.some((finding) => finding.rule_id === rule && finding.file === file.path);
}

/** Says for a finding of `from` that `to` lacks why that proves nothing. Null where it proves a fix. */
function doubtsOn(history: History, from: StoredRun, to: StoredRun): (past: Finding, family: Family) => string | null {
  const { run, probes, sinceLastRun } = to.facts;
  const files = filesByEitherPath(to.facts.files);
  const added = new Set(from.facts.files.filter(({ status }) => status === 'added').map(({ path }) => path));
  const textOf = memoize((path: string) => history.files.read(run.id, path).after ?? '');
  const isSameBase = hasSameBase(from.facts.run, run);
  const recorded = new Map(sinceLastRun?.notChecked.map(({ id, reason }) => [id, reason]));
  const provedFixed = new Set(sinceLastRun?.fixed.map(({ id }) => id));

  const whyNotReverted = (past: Finding, probe: Probe | undefined): string | null => {
    const isReverted = past.origin === 'new' && isSameBase && from.series === to.series;
    // A file that the change added can be renamed without a trace, and the new one may be what went unread.
    const mayHaveMoved = added.has(past.file) && probe !== undefined && leavesGap(probe);
    return isReverted && !mayHaveMoved ? whyCauseMayRemain(past, from.facts, to.facts) : OUTSIDE;
  };
  // A run keeps no finding that its change leaves alone, so only the code can tell that one is gone.
  const whyNotGone = ({ excerpt }: Finding, file: FileChange, { seenSince }: Family): string | null => {
    if (seenSince === 0) return LEFT_ALONE;
    const mayBeUnshown = !isSameBase || seenSince > 0;
    const isLineKept = excerpt === null || textOf(file.path).includes(excerpt);
    return mayBeUnshown && isLineKept ? 'Its line is still there, and this change may have left it alone.' : null;
  };

  const whyNotInFile = (past: Finding, family: Family): string | null => {
    const file = files.get(past.file);
    const probe = probes.find(({ id }) => id === past.probe);
    if (!file) return whyNotReverted(past, probe);
    const unread = whyNotReadAgain(past, file, to.facts);
    if (unread !== null || !probe || file.status === 'deleted') return unread;
    return isRuleOff(past, file, probe) ? 'Its rule is turned off.' : whyNotGone(past, file, family);
  };

  return (past, family) => {
    const doubt = doubtOfItsKind(past, from.facts.run, to.facts);
    if (doubt !== undefined) return doubt;
    if (isSameBase && provedFixed.has(past.id)) return null;
    return recorded.get(past.id) ?? whyNotInFile(past, family);
  };
}

/** What blocks comes first. */
function rankOf(finding: Finding): number {
  return FINDING_GROUPS.indexOf(groupOf(finding));
}

/** Any two stored runs of a repository. As between one run and the next, absence alone is never a fix. */
export function compareStoredRuns(history: History, ids: { from: string; to: string }): RunComparison {
  const [from, to] = [history.runs.get(ids.from), history.runs.get(ids.to)];
  if (from.repositoryId !== to.repositoryId)
    throw new InputError('These runs are of different repositories, so their findings cannot be compared.');
  const [earlier, { findings, secrets }] = [reportOf(history, from).findings, reportOf(history, to)];
  const earlierIds = new Set(earlier.map(({ id }) => id));
  const ranked = findings.toSorted((a, b) => rankOf(a) - rankOf(b));
  const kept = ranked.filter(({ id }) => earlierIds.has(id));
  const comparison: RunComparison = {
    from: from.facts.run,
    to: to.facts.run,
    new: ranked.filter(({ id }) => !earlierIds.has(id)),
    stillOpen: kept.filter(({ status }) => status === 'open'),
    decided: kept.filter(({ status }) => status !== 'open'),
    fixed: [],
    notChecked: [],
  };

  const present = new Set([...findings, ...secrets].map(({ id }) => id));
  const absent = earlier.filter(({ id }) => !present.has(id));
  const familyOf = familiesOf(history, to, [...earlierIds]);
  const doubtOn = doubtsOn(history, from, to);
  const isMergedAway = mergedAwayBetween(from.facts, to.facts);
  for (const past of absent) {
    const family = familyOf(past.id);
    if (family.ids.some((id) => present.has(id)) || isMergedAway(past)) continue;
    const reason = doubtOn(past, family);
    if (reason === null) comparison.fixed.push(pastOf(past));
    else comparison.notChecked.push({ ...pastOf(past), reason });
  }
  return comparison;
}
