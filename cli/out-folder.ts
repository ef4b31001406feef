import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Repository } from '#core/git/repository.ts';
import { InputError } from '#core/model/errors.ts';
import { isInside } from '#core/snapshot/paths.ts';

/** The real path of a folder that need not exist yet. */
function realFolder(path: string): string {
  if (!existsSync(path)) return dirname(path) === path ? path : join(realFolder(dirname(path)), basename(path));
  if (statSync(path).isDirectory()) return realpathSync.native(path);
  throw new InputError(`--out needs a folder, and ${path} is a file. Choose another path.`);
}

/** Where `--out` lies in the repository. Undefined where it lies outside. */
export function outFolderIn(repository: Repository | null, out: string | undefined): string | undefined {
  if (out === undefined) return undefined;
  const folder = realFolder(resolve(out));
  if (!repository) return undefined;
  if (folder === repository.root) {
    throw new InputError(
      '--out names the repository itself, and what lies under it is never reviewed. Give it a folder of its own, such as `--out review`.',
    );
  }
  const path = relative(repository.root, folder).replaceAll(sep, '/');
  return isInside(path) ? path : undefined;
}
