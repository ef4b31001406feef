import { isRegular } from '../git/entry.ts';
import type { Tree, TreeEntry } from './snapshot.ts';
import { findVersion, readContent, type Side, type Store } from './store.ts';

export function byPath(a: { path: string }, b: { path: string }): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}

export function treeOf(store: Store | null, side: Side): Tree {
  let listing: Promise<TreeEntry[]> | undefined;
  return {
    list: () => (listing ??= listFiles(store, side)),
    async read(path) {
      const version = await findVersion(store, side, path);
      return version && isRegular(version.mode) ? (await readContent(store, version)).text : null;
    },
  };
}

async function listFiles(store: Store | null, { commit, overlay = new Map() }: Side): Promise<TreeEntry[]> {
  const committed = store && commit ? await store.trees.list(commit.tree) : [];
  return [...committed.filter(({ path }) => !overlay.has(path)), ...overlay.values()]
    .flatMap((version) => (version && isRegular(version.mode) ? [{ path: version.path, id: version.id }] : []))
    .sort(byPath);
}
