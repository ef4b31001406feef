import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { MAX_FILE_BYTES } from '#core/git/cat-file.ts';
import { InputError, messageOf } from '#core/model/errors.ts';
import { isInside } from '#core/snapshot/paths.ts';
import { decodeText } from '#core/text/decode.ts';

function bytesOf(path: string): Buffer | null {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path) : null;
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** Null for what is no text file, or is too large. */
export function readText(path: string): string | null {
  const bytes = bytesOf(path);
  return bytes && decodeText(bytes);
}

export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** A folder on disk, from which no path and no link leads out. */
export class Folder {
  readonly root: string;
  readonly #given: string;

  constructor(path: string) {
    this.#given = path;
    this.root = realpathSync.native(path);
  }

  /** The path relative to the folder, of a file that exists in it. */
  locate(path: string): string {
    const full = resolve(this.#given, path);
    const exists = existsSync(full);
    const inner = exists ? pathFrom(this.root, realpathSync.native(full)) : pathFrom(this.#given, full);
    if (!isInside(inner))
      throw new InputError(`${path} lies outside the repository’s files. Give a path within ${this.#given}.`);
    if (!exists) throw new InputError(`There is no file ${path} in ${this.#given}. Scan again: it may have moved.`);
    return inner;
  }

  async read(path: string): Promise<string | null> {
    return existsSync(resolve(this.root, path)) ? readText(resolve(this.root, this.locate(path))) : null;
  }
}
