import { findRepository, openRepository } from '#core/git/repository.ts';

/** What the dashboard opens on: the named repository, else the current folder's, else none. */
export async function firstRepository(path: string | undefined): Promise<string | null> {
  const repository = await (path === undefined ? findRepository('.') : openRepository(path));
  return repository?.root ?? null;
}
