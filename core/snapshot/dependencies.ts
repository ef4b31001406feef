import { existsSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { isWithin } from './paths.ts';

export const DEPENDENCY_FOLDERS = ['node_modules', '.venv', 'venv'];

const MANIFEST = /(?:^|\/)(?:package\.json|pyproject\.toml|requirements\.txt)$/;

/** Tools write to these, and nothing may be written in the user's repository. */
const CACHE = /^\.(?:cache|tmp|vite.*)$/;

interface Roots {
  from: string;
  to: string;
}

/** A package of the repository's own workspace must be the reviewed one, not the work tree's. */
function linkTarget({ from, to }: Roots, path: string): string {
  const real = realpathSync.native(join(from, path));
  const inner = relative(from, real);
  const isOwn = isWithin(from, real) && !inner.split(sep).includes('node_modules') && existsSync(join(to, inner));
  return isOwn ? join(to, inner) : real;
}

function link(roots: Roots, path: string): void {
  const isFolder = statSync(join(roots.from, path), { throwIfNoEntry: false })?.isDirectory();
  // A junction needs no privilege on Windows.
  if (isFolder) symlinkSync(linkTarget(roots, path), join(roots.to, path), 'junction');
}

function linkPackages(roots: Roots, folder: string): void {
  mkdirSync(join(roots.to, folder));
  for (const entry of readdirSync(join(roots.from, folder), { withFileTypes: true })) {
    if (entry.name.startsWith('@') && entry.isDirectory()) linkPackages(roots, join(folder, entry.name));
    else if (!CACHE.test(entry.name)) link(roots, join(folder, entry.name));
  }
}

/** Links what is installed in the work tree into a checkout with these files, beside each manifest. */
export function linkDependencies(roots: Roots, paths: readonly string[]): void {
  const packages = new Set(['.', ...paths.filter((path) => MANIFEST.test(path)).map((path) => posix.dirname(path))]);
  const installed = [...packages]
    .flatMap((folder) => DEPENDENCY_FOLDERS.map((name) => join(folder, name)))
    .filter((path) => statSync(join(roots.from, path), { throwIfNoEntry: false })?.isDirectory());
  for (const path of installed) {
    if (existsSync(join(roots.to, path))) continue;
    if (path.endsWith('node_modules')) linkPackages(roots, path);
    else link(roots, path);
  }
}
