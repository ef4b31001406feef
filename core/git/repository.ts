import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.ts';
import { gitFailure, tryGit } from './run.ts';

/** Plain data, so it can be sent to a worker. Its paths are real paths. */
export interface Repository {
  root: string;
  gitDir: string;
  /** Shared by linked work trees. */
  commonDir: string;
  name: string;
  objectFormat: 'sha1' | 'sha256';
  /** The index that git hands to a hook, where that is this repository's. */
  indexFile?: string | undefined;
}

const LOCATE = ['rev-parse', '--absolute-git-dir', '--git-common-dir', '--show-object-format', '--show-toplevel'];

/** Opens the repository that a folder lies in. */
export async function openRepository(path: string): Promise<Repository> {
  const repository = await findRepository(path);
  if (repository) return repository;
  throw new InputError(
    `${resolve(path)} is not in a git repository. Choose a folder that is, or run \`git init\` there.`,
  );
}

/** Null for a folder that lies in no repository. Any other problem is an error. */
export async function findRepository(path: string): Promise<Repository | null> {
  const folder = realFolder(path);
  const ambient = await ambientRepository();
  if (!ambient) return locate(folder);
  if (folder === ambient.root) return ambient;
  const found = await locate(folder);
  if (found) return found.gitDir === ambient.gitDir ? { ...found, indexFile: ambient.indexFile } : found;
  return folder.startsWith(ambient.root + sep) ? ambient : null;
}

export function isShallow({ commonDir }: Repository): boolean {
  return existsSync(join(commonDir, 'shallow'));
}

/** Whether it was cloned with `--filter`, and so may lack older versions of its files. */
export function isPartial({ commonDir }: Repository): boolean {
  const packs = join(commonDir, 'objects', 'pack');
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith('.promisor'));
}

function realFolder(path: string): string {
  if (!existsSync(path)) throw new InputError(`The folder ${resolve(path)} does not exist. Check the path.`);
  const folder = realpathSync.native(path);
  if (statSync(folder).isDirectory()) return folder;
  throw new InputError(`${folder} is a file, not a folder. Choose the folder of its repository.`);
}

/** The repository that git's variables describe, as they do in a hook. */
async function ambientRepository(): Promise<Repository | null> {
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE } = process.env;
  if (!GIT_DIR && !GIT_INDEX_FILE) return null;
  const folder = process.cwd();
  // GIT_DIR alone makes the current folder the root, which is wrong once a hook has changed folder.
  const variants = GIT_WORK_TREE ? [{ GIT_DIR, GIT_WORK_TREE }] : [{}, { GIT_DIR }];
  const results = await Promise.all(variants.map((env) => tryGit({ root: folder }, LOCATE, { env })));
  const found = results.filter(({ status }) => status === 0).map(({ stdout }) => describe(folder, stdout));
  const repository = found.find(({ gitDir }) => gitDir === found.at(-1)?.gitDir);
  if (!repository) return null;
  return { ...repository, indexFile: GIT_INDEX_FILE ? resolve(repository.root, GIT_INDEX_FILE) : undefined };
}

async function locate(folder: string): Promise<Repository | null> {
  const { status, stdout, stderr } = await tryGit({ root: folder }, LOCATE);
  if (status === 0) return describe(folder, stdout);
  if (stderr.includes('not a git repository (or any')) return null;
  if (/dubious ownership|unsafe repository/.test(stderr)) {
    const owned = /'(.+)'/.exec(stderr)?.[1] ?? folder;
    throw new InputError(
      `${owned} belongs to another user, so git refuses to read it. If you trust it, run \`git config --global --add safe.directory "${owned}"\`.`,
    );
  }
  if (!/must be run in a work tree|bare repository/.test(stderr)) throw gitFailure({ root: folder }, stderr);
  const [gitDir = ''] = stdout.toString().split('\n');
  if (basename(gitDir) === '.git' && dirname(gitDir) !== folder) return locate(dirname(gitDir));
  throw new InputError(`${folder} is a bare repository, which has no work tree. Clone it and open the clone.`);
}

function describe(folder: string, output: Buffer): Repository {
  const [gitDir = '', commonDir = '', format, top = ''] = output.toString().split('\n');
  const real = (path: string): string => realpathSync.native(resolve(folder, path));
  const root = real(top);
  const objectFormat = format === 'sha256' ? 'sha256' : 'sha1';
  return { root, gitDir: real(gitDir), commonDir: real(commonDir), name: basename(root), objectFormat };
}
