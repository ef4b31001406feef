import { createHash } from 'node:crypto';
import type { Repository } from './repository.ts';

export const FILE_MODE = '100644';
export const EXECUTABLE_MODE = '100755';
export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** A version of a file, as a tree or the index names it. */
export interface Entry {
  path: string;
  mode: string;
  id: string;
}

/** Null stands for an absent side. */
export interface Change<Side extends Entry = Entry> {
  before: Side | null;
  after: Side | null;
}

/** Git gives an absent side a mode of zeros. */
export function entryOf(path: string, mode: string | undefined, id: string | undefined): Entry | null {
  return mode && id && Number(mode) !== 0 ? { path, mode, id } : null;
}

export function isRegular(mode: string): boolean {
  return mode.startsWith('100');
}

export function objectId(format: Repository['objectFormat'], type: 'blob' | 'tree', content: Buffer): string {
  return createHash(format).update(`${type} ${content.length}\0`).update(content).digest('hex');
}
