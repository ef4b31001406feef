import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { trackedPaths } from '#core/git/ls-files.ts';
import type { Repository } from '#core/git/repository.ts';
import { InputError } from '#core/model/errors.ts';
import { isInside } from '#core/snapshot/paths.ts';

/** What a team may have committed of earlier runs. */
const REPORT_FILE = /\.(?:md|jsonl?|sarif|txt|log|diff|patch|gitignore|gitkeep)$/;

/** The real path of a folder that need not exist yet. */
function realFolder(path: string): string {
  if (!existsSync(path)) return dirname(path) === path ? path : join(realFolder(dirname(path)), basename(path));
  if (statSync(path).isDirectory()) return realpathSync.native(path);
  throw new InputError(`--out needs a folder, and ${path} is a file. Choose another path.`);
}

async function refuseCode(repository: Repository, folder: string): Promise<void> {
  const tracked = await trackedPaths(repository, new AbortController().signal);
  const code = tracked.find((path) => path.startsWith(`${folder}/`) && !REPORT_FILE.test(path));
  if (code === undefined) return;
  throw new InputError(
    `--out names a folder that holds ${code}, and what lies under it is never reviewed. Give it a folder of its own, such as \`--out review\`.`,
  );
}

/** Where `--out` lies in the repository. Undefined where it lies outside. */
export async function outFolderIn(repository: Repository | null, out: string | undefined): Promise<string | undefined> {
  if (out === undefined) return undefined;
  const folder = realFolder(resolve(out));
  if (!repository) return undefined;
  if (folder === repository.root) {
    throw new InputError(
      '--out names the repository itself, and what lies under it is never reviewed. Give it a folder of its own, such as `--out review`.',
    );
  }
  const path = relative(repository.root, folder).replaceAll(sep, '/');
  if (!isInside(path)) return undefined;
  await refuseCode(repository, path);
  return path;
}
