import { resolve } from 'node:path';
import { findRepository, openRepository, type Repository } from '#core/git/repository.ts';
import { History } from '#core/history/history.ts';
import { homeFolder } from '#core/history/home.ts';

export const NO_STORED_RUN = 'No run is stored for this repository. `gatehouse check` makes one.';

/** Only `create` makes a history where there is none. */
export async function withHistory<Result>(
  mode: 'create' | 'existing',
  work: (history: History) => Result | Promise<Result>,
): Promise<Result> {
  const history = mode === 'create' ? History.open(homeFolder()) : History.openExisting(homeFolder());
  try {
    return await work(history);
  } finally {
    history.close();
  }
}

/**
 * Whose runs a folder stands for: its repository's, also once that is gone. Outside any repository, they are those
 * of the patches reviewed without one.
 */
export async function locate(
  history: History,
  path: string,
): Promise<{ repository: Repository | null; repositoryId: number | null }> {
  const removed = history.repositories.idOfRemoved(resolve(path));
  if (removed !== null) return { repository: null, repositoryId: removed };
  const hasLoosePatches = history.repositories.idOf(null) !== null;
  const repository = await (hasLoosePatches ? findRepository(path) : openRepository(path));
  return { repository, repositoryId: history.repositories.idOf(repository) };
}
