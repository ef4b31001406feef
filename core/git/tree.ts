import { isAscii } from 'node:buffer';
import { decodeByteString } from '../text/decode.ts';
import type { ObjectReader } from './cat-file.ts';
import { type Entry, FILE_MODE } from './entry.ts';
import type { Repository } from './repository.ts';
import { git, gitFailure } from './run.ts';

const FOLDER_MODE = '40000';

type Folder = Map<string, { mode: string; id: string }>;

/** Reads trees. A single path is found by walking down to it, so its cost does not grow with the repository. */
export class TreeReader {
  readonly #repository: Repository;
  readonly #objects: ObjectReader;
  readonly #folders = new Map<string, Promise<Folder>>();
  readonly #listings = new Map<string, Promise<Entry[]>>();

  constructor(repository: Repository, objects: ObjectReader) {
    this.#repository = repository;
    this.#objects = objects;
  }

  async find(tree: string, path: string): Promise<Entry | null> {
    const found = await this.#walk(tree, path);
    return found?.mode === FOLDER_MODE ? null : found;
  }

  /** The file at a path, or all the files below it. */
  async listAt(tree: string, path: string): Promise<Entry[]> {
    const found = await this.#walk(tree, path);
    if (found?.mode !== FOLDER_MODE) return found ? [found] : [];
    return (await this.list(found.id)).map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
  }

  list(tree: string): Promise<Entry[]> {
    const listing =
      this.#listings.get(tree) ??
      git(this.#repository, ['ls-tree', '-r', '-z', tree]).then((output) => parseListing(output, tree.length));
    this.#listings.set(tree, listing);
    return listing;
  }

  async #walk(tree: string, path: string): Promise<Entry | null> {
    let found = { mode: FOLDER_MODE, id: tree };
    for (const name of path.split('/')) {
      const child = found.mode === FOLDER_MODE ? (await this.#folder(found.id)).get(name) : undefined;
      if (!child) return null;
      found = child;
    }
    return { path, ...found };
  }

  #folder(id: string): Promise<Folder> {
    const folder = this.#folders.get(id) ?? this.#readFolder(id);
    this.#folders.set(id, folder);
    return folder;
  }

  async #readFolder(id: string): Promise<Folder> {
    const object = await this.#objects.read(id);
    if (!object) throw gitFailure(this.#repository, `the tree ${id} is missing`);
    return parseFolder(object.bytes, id.length / 2);
  }
}

/** Each record is the mode, a space, the name, a NUL and the id's bytes. */
function parseFolder(bytes: Buffer, idLength: number): Folder {
  const folder: Folder = new Map();
  for (let at = 0, end = bytes.indexOf(0); end >= 0; at = end + 1 + idLength, end = bytes.indexOf(0, at)) {
    const space = bytes.indexOf(' ', at);
    folder.set(decodeByteString(bytes.toString('latin1', space + 1, end)), {
      mode: bytes.toString('latin1', at, space).replace(/^0/, ''),
      id: bytes.toString('hex', end + 1, end + 1 + idLength),
    });
  }
  return folder;
}

/** Each record is the mode, the type, the id, a tab and the path. There may be very many, so none is split. */
function parseListing(output: Buffer, idLength: number): Entry[] {
  const text = output.toString('latin1');
  const decode = isAscii(output) ? (path: string): string => path : decodeByteString;
  const entries: Entry[] = [];
  for (let at = 0, end = text.indexOf('\0'); end >= 0; at = end + 1, end = text.indexOf('\0', at)) {
    const tab = text.indexOf('\t', at);
    const mode = text.startsWith(FILE_MODE, at) ? FILE_MODE : text.slice(at, at + FILE_MODE.length);
    entries.push({ path: decode(text.slice(tab + 1, end)), mode, id: text.slice(tab - idLength, tab) });
  }
  return entries;
}
