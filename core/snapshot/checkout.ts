import { readCommit } from '../git/commit.ts';
import { type Entry, isRegular } from '../git/entry.ts';
import type { Checkout, TreeEntry } from './snapshot.ts';
import type { Store } from './store.ts';
import { byPath } from './tree.ts';

export function checkoutOf(store: Store): Checkout {
  let listing: ReturnType<Checkout['list']> | undefined;
  return {
    root: store.repository.root,
    seenAt: store.openedAt,
    list: () => (listing ??= listCheckout(store)),
    async unlisted() {
      const { ignored, nested } = (await store.workTree()).status;
      return [...ignored, ...nested.map((path) => `${path}/`)];
    },
    links: async () => (await listHead(store)).filter(({ mode }) => !isRegular(mode)).map(({ path }) => path),
  };
}

async function listHead({ objects, trees }: Store): Promise<Entry[]> {
  const commit = await readCommit(objects, 'HEAD');
  return commit ? trees.list(commit.tree) : [];
}

async function listCheckout(store: Store): ReturnType<Checkout['list']> {
  const [{ status }, committed] = await Promise.all([store.workTree(), listHead(store)]);
  const differing = new Set([...status.staged.keys(), ...status.unstaged.keys(), ...status.conflicts]);
  const same: TreeEntry[] = committed.filter(({ path, mode }) => isRegular(mode) && !differing.has(path));
  return same.concat([...differing].map((path) => ({ path, id: '' }))).sort(byPath);
}
