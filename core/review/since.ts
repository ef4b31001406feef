import { diffTexts } from '../diff/edits.ts';
import type { History } from '../history/history.ts';
import type { FileKeys } from '../history/progress.ts';
import type { RunFacts } from '../history/runs.ts';
import type { FileChange, FileContent } from '../model/file.ts';
import type { ReviewProgress, SinceReview } from '../model/progress.ts';
import { editedLines } from './change-id.ts';

/** What the earlier run called a file of the later one. */
function earlierPaths({ files }: RunFacts): (file: FileChange) => string | undefined {
  const byPath = new Map(files.flatMap(({ path, oldPath }) => [[oldPath, path] as const, [path, path] as const]));
  return ({ path, oldPath }) => byPath.get(path) ?? (oldPath === null ? undefined : byPath.get(oldPath));
}

function keysByPath(history: History, { run }: RunFacts): Map<string | undefined, FileKeys> {
  return new Map(history.progress.keysOf(run.id).map((keys) => [keys.path, keys]));
}

function compare(history: History, earlier: RunFacts, current: RunFacts): SinceReview {
  const [oldKeys, newKeys] = [keysByPath(history, earlier), keysByPath(history, current)];
  const editsIn = ({ run }: RunFacts, path: string): string => editedLines(history.files.read(run.id, path)).join();
  const earlierPath = earlierPaths(earlier);
  const pairs = current.files.map((file) => ({
    file,
    was: oldKeys.get(earlierPath(file)),
    is: newKeys.get(file.path),
  }));
  const changed = pairs.filter(({ file, was, is }) => {
    // Nothing is kept of a file without text, so it cannot be shown to be the same.
    if (!was || !is || (is.before ?? is.after) === null || was.path !== is.path) return true;
    return was.after !== is.after && editsIn(earlier, was.path) !== editsIn(current, file.path);
  });
  const kept = new Set(pairs.map(({ was }) => was?.path));
  const known = new Set([...earlier.findings, ...earlier.secrets].map(({ id }) => id));
  return {
    run: earlier.run,
    changed: changed.map(({ file }) => file.path),
    rebased: changed.filter(({ was, is }) => was && was.before !== is?.before).map(({ file }) => file.path),
    dropped: earlier.files.map(({ path }) => path).filter((path) => !kept.has(path)),
    newFindings: [...current.findings, ...current.secrets].map(({ id }) => id).filter((id) => !known.has(id)),
  };
}

export function progressOf(history: History, runId: string): ReviewProgress {
  const { facts } = history.runs.get(runId);
  const earlier = history.progress.workedOnBefore(facts.run.id);
  return {
    viewed: history.progress.viewedIn(facts.run),
    since: earlier === null ? null : compare(history, history.runs.get(earlier).facts, facts),
  };
}

/** A file against the version that an earlier run reviewed. One that the earlier run lacked is shown whole. */
export function contentSince(history: History, runId: string, earlierId: string, path: string): FileContent {
  const content = history.files.read(runId, path);
  const file = history.runs.get(runId).facts.files.find((candidate) => candidate.path === path);
  const earlierPath = file && earlierPaths(history.runs.get(earlierId).facts)(file);
  if (earlierPath === undefined) return content;
  const before = history.files.read(earlierId, earlierPath).after;
  const { after } = content;
  return (before ?? after) === null ? content : { before, after, edits: diffTexts(before ?? '', after ?? '') };
}
