import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import type { FolderListing } from '../model/repository.ts';

/** No shell stands between a typed path and us, so `~` and the quotes of a pasted path are ours to handle. */
export function resolveTypedPath(typed: string, from = '.'): string {
  const path = typed.trim().replace(/^"(.*)"$/, '$1');
  return resolve(
    from,
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  );
}

function isRepository(path: string): boolean {
  return existsSync(join(path, '.git'));
}

export async function listFolders(typed = '~'): Promise<FolderListing> {
  const path = resolveTypedPath(typed);
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    const isMissing = ['ENOENT', 'ENOTDIR'].includes(codeOf(error));
    throw new InputError(isMissing ? `There is no folder ${path}.` : `Cannot list ${path}: ${messageOf(error)}`);
  });
  const folders = entries
    .filter(({ name }) => !name.startsWith('.'))
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && existsSync(`${join(path, entry.name)}/.`)))
    .map(({ name }) => ({ name, path: join(path, name), isRepository: isRepository(join(path, name)) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return { path, parent: dirname(path) === path ? null : dirname(path), isRepository: isRepository(path), folders };
}
