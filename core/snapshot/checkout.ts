import { readCommit } from '../git/commit.ts';
import { type Entry, isRegular } from '../git/entry.ts';
import type { Checkout } from './snapshot.ts';
import type { Store } from './store.ts';

export function checkoutOf(store: Store): Checkout {
  let listing: ReturnType<Checkout['list']> | undefined;
  return {
    root: store.repository.root,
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
  const ids = new Map<string, string | null>();
  for (const { path, mode, id } of committed) if (isRegular(mode)) ids.set(path, id);
  for (const path of [...status.staged.keys(), ...status.unstaged.keys(), ...status.conflicts]) ids.set(path, null);
  return ids;
}
