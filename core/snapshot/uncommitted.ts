import { currentBranch } from '../git/branch.ts';
import { type Commit, readCommit, readMergeHeads } from '../git/commit.ts';
import { diffIndex } from '../git/diff.ts';
import { listSome } from '../model/wording.ts';
import { checkFileCount, checkNoConflicts, type Comparison, overlayOf, type VersionChange } from './comparison.ts';
import { pairRenames } from './renames.ts';
import { findVersion, type Side, type Store } from './store.ts';
import { freezeWorkFiles } from './work-tree.ts';

type Head = { commit: Commit | null } & Pick<Comparison, 'branch' | 'mergeParents'>;

export async function compareStaged(store: Store): Promise<Comparison> {
  const { repository, signal } = store;
  const { commit, ...context } = await readHead(store);
  const { changes, conflicts } = await diffIndex(repository, commit?.id ?? null, signal);
  checkNoConflicts(conflicts);
  return { ...context, base: { commit }, head: { commit, overlay: overlayOf(changes) }, changes };
}

/** Compares HEAD or the index with the work tree. */
export async function compareWorkTree(store: Store, mode: 'head' | 'working'): Promise<Comparison> {
  const listEarly = (head: Head): Head => {
    // Nearly every review needs the listing, and this thread waits for the status anyway. Its user meets any failure.
    if (head.commit) void Promise.allSettled([store.trees.list(head.commit.tree)]);
    return head;
  };
  const [{ config, status }, { commit, ...context }] = await Promise.all([
    store.workTree(),
    readHead(store).then(listEarly),
  ]);
  checkNoConflicts(status.conflicts);
  checkFileCount(status.unstaged.size);
  const unstaged = await freezeWorkFiles(store, status.unstaged, config);
  const overlay = new Map([...status.staged, ...unstaged]);
  const base: Side = mode === 'head' ? { commit } : { commit, overlay: status.staged };
  const changes = await Promise.all(
    [...(mode === 'head' ? overlay : unstaged)].map(async ([path, after]) => ({
      before: await findVersion(store, base, path),
      after,
    })),
  );
  const { nested } = status;
  return {
    ...context,
    base,
    head: { commit, overlay },
    changes: await pairRenames(store, changes.filter(differs)),
    notes: nested.length > 0 ? [`Untracked repositories were left out: ${listSome(nested)}.`] : [],
  };
}

function differs({ before, after }: VersionChange): boolean {
  return before?.id !== after?.id || before?.mode !== after?.mode;
}

async function readHead({ repository, objects }: Store): Promise<Head> {
  const [branch, commit = null, ...merged] = await Promise.all([
    currentBranch(repository),
    ...['HEAD', ...readMergeHeads(repository)].map((revision) => readCommit(objects, revision)),
  ]);
  const mergeParents = merged.length > 0 ? [commit, ...merged].filter((parent) => parent !== null) : undefined;
  return { commit, branch, mergeParents };
}
