import { EXECUTABLE_MODE, isRegular } from '../git/entry.ts';
import { isInside } from './paths.ts';
import type { Tree, TreeEntry, TreeFile } from './snapshot.ts';
import { findVersion, readBytes, readContent, type Side, type Store } from './store.ts';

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
    filesAt: (path) => readFilesAt(store, side, path),
  };
}

async function readFilesAt(store: Store | null, side: Side, start: string): Promise<TreeFile[]> {
  const { commit, overlay } = side;
  const committed = store && commit ? await store.trees.listAt(commit.tree, start) : [];
  const laid = [...(overlay?.values() ?? [])].filter((version) => version !== null);
  const versions = [
    ...committed.filter(({ path }) => !overlay?.has(path)),
    ...laid.filter(({ path }) => path === start || path.startsWith(`${start}/`)),
  ].filter(({ path, mode }) => isRegular(mode) && isInside(path));
  const files = await Promise.all(
    versions.map(async (version) => {
      const bytes = await readBytes(store, version);
      return bytes ? [{ path: version.path, isExecutable: version.mode === EXECUTABLE_MODE, bytes }] : [];
    }),
  );
  return files.flat().sort(byPath);
}

async function listFiles(store: Store | null, { commit, overlay = new Map() }: Side): Promise<TreeEntry[]> {
  const committed = store && commit ? await store.trees.list(commit.tree) : [];
  return [...committed.filter(({ path }) => !overlay.has(path)), ...overlay.values()]
    .flatMap((version) => (version && isRegular(version.mode) ? [{ path: version.path, id: version.id }] : []))
    .sort(byPath);
}
