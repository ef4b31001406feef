import { readCommit } from '../git/commit.ts';
import type { Entry } from '../git/entry.ts';
import { changesIn, type CommitChanges, commitsBetween, recentCommits } from '../git/log.ts';
import { trackedPaths } from '../git/ls-files.ts';
import { isPartial } from '../git/repository.ts';
import { InputError } from '../model/errors.ts';
import { type Content, contentOf, type Store } from './store.ts';

export interface LoggedCommit extends CommitChanges {
  message: string;
  /** The email. */
  author: string;
}

export interface EarlierVersions {
  /** The newest first. */
  versions: { commit: string; entry: Entry }[];
  /** Whether they go back to the first commit. */
  isComplete: boolean;
}

/** What git knows of a change beyond its two sides. None of it is masked. */
export interface CommitLog {
  /** The commits under review, parents first. A single commit lists no files, as they are the snapshot's. */
  commits(): Promise<LoggedCommit[]>;
  /** A file's versions up to the base, as far as a bounded search goes. */
  earlierVersions(path: string): Promise<EarlierVersions>;
  read(entry: Entry): Promise<Content>;
  /** Those of these files of the head side that git does not track. */
  untracked(paths: string[]): Promise<Set<string>>;
}

export interface LogBounds {
  base: string | null;
  head: string | null;
  isRange: boolean;
  isReviewed(path: string): boolean;
}

const SEARCHED_COMMITS = 2000;
const SEARCHED_VERSIONS = 100;
const FETCH_HINT = 'Run `git log -p` on the range once to fetch it, or clone without `--filter`.';

export function logOf(store: Store | null, bounds: LogBounds): CommitLog {
  let recent: Promise<string[]> | undefined;
  return {
    commits: async () => (store ? reviewedCommits(store, bounds) : []),
    async earlierVersions(path) {
      if (!store || bounds.base === null) return { versions: [], isComplete: true };
      const commits = await (recent ??= recentCommits(store.repository, bounds.base, SEARCHED_COMMITS, store.signal));
      const changed = await knownChanges(store, commits, [path]);
      if (!changed) return { versions: [], isComplete: false };
      const versions = changed.flatMap(({ id, after }) => after.map((entry) => ({ commit: id, entry })));
      return {
        versions: versions.slice(0, SEARCHED_VERSIONS),
        isComplete: commits.length < SEARCHED_COMMITS && versions.length <= SEARCHED_VERSIONS,
      };
    },
    read: async (entry) => {
      const blob = await store?.readPast(entry.id);
      return blob
        ? contentOf(blob.bytes, blob.size)
        : { text: null, skipped: `This clone lacks its content. ${FETCH_HINT}` };
    },
    async untracked(paths) {
      if (bounds.head !== null || paths.length === 0) return new Set();
      const tracked = new Set(store ? await trackedPaths(store.repository, store.signal) : []);
      return new Set(paths.filter((path) => !tracked.has(path)));
    },
  };
}

/** Null where a partial clone lacks the commits' trees. */
function knownChanges({ repository, signal }: Store, ids: string[], paths: string[]): Promise<CommitChanges[] | null> {
  return changesIn(repository, ids, paths, signal).catch((error: unknown) => {
    if (error instanceof InputError && isPartial(repository)) return null;
    throw error;
  });
}

async function reviewedCommits(store: Store, bounds: LogBounds): Promise<LoggedCommit[]> {
  const { repository, objects, signal } = store;
  const { base, head } = bounds;
  if (head === null) return [];
  const ids = bounds.isRange && base !== null ? await commitsBetween(repository, [base, head], signal) : [head];
  const changed = await knownChanges(store, bounds.isRange ? ids : [], []);
  if (!changed) throw new InputError(`This partial clone lacks the files of the range’s commits. ${FETCH_HINT}`);
  const byId = new Map(changed.map((changes) => [changes.id, changes]));
  const reviewed = (entries: Entry[] = []): Entry[] => entries.filter(({ path }) => bounds.isReviewed(path));
  return Promise.all(
    ids.map(async (id) => {
      const { message = '', author = '' } = (await readCommit(objects, id)) ?? {};
      return { id, message, author, before: reviewed(byId.get(id)?.before), after: reviewed(byId.get(id)?.after) };
    }),
  );
}
