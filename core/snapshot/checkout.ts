import { readCommit } from '../git/commit.ts';
import { readConfig } from '../git/config.ts';
import { readStatus } from '../git/status.ts';
import type { Checkout } from './snapshot.ts';
import type { Store } from './store.ts';
import { treeOf } from './tree.ts';

export function checkoutOf(store: Store): Checkout {
  let listing: ReturnType<Checkout['list']> | undefined;
  return { root: store.repository.root, list: () => (listing ??= listCheckout(store)) };
}

async function listCheckout(store: Store): ReturnType<Checkout['list']> {
  const { repository, objects, signal } = store;
  const [committed, status] = await Promise.all([
    readCommit(objects, 'HEAD').then((commit) => treeOf(store, { commit }).list()),
    readConfig(repository).then((config) => readStatus(repository, config, signal)),
  ]);
  const ids = new Map<string, string | null>(committed.map(({ path, id }) => [path, id]));
  for (const path of [...status.staged.keys(), ...status.unstaged.keys(), ...status.conflicts]) ids.set(path, null);
  return ids;
}
