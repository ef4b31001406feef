import { setImmediate } from 'node:timers/promises';
import type { Tree, TreeEntry } from '../snapshot/snapshot.ts';

/** Something that is worked out from the text of one file, and wanted of many. */
export interface IndexKind {
  name: string;
  /** Whether a summary holds some of the file's text. It is then kept only where it has nothing to mask. */
  isQuoting: boolean;
  /** All that a summary takes from the path, where it takes anything. */
  variantOf?(path: string): string;
  summarise(text: string, path: string): string | Promise<string>;
}

/** Keys and summaries in turn, those that were used last first. */
type Stored = string[];

/** Bounds how much of the repository is in memory at once. */
const BATCH_SIZE = 500;
/** Summing up a few files again is quicker than writing a large index. */
const UNSAVED_SHARE = 0.002;
/** Those of other branches are kept, up to this many beyond the number in use. */
const SPARE_SUMMARIES = 10_000;

/** Summaries by blob id, so that a file is read once however many runs ask about it. */
export class BlobIndex {
  readonly #kind: IndexKind;
  readonly #summaries = new Map<string, string>();
  readonly #added = new Set<string>();
  readonly #asked: (readonly TreeEntry[])[] = [];

  constructor(kind: IndexKind, stored: unknown = null) {
    this.#kind = kind;
    const list = (stored ?? []) as Stored;
    for (let at = 0; at < list.length; at += 2) this.#summaries.set(list[at] ?? '', list[at + 1] ?? '');
  }

  /** In the order of the entries. A file that has no text has an empty summary. */
  async summariesOf(tree: Tree, entries: readonly TreeEntry[], signal: AbortSignal): Promise<string[]> {
    this.#asked.push(entries);
    const known = entries.map((entry) => this.#summaries.get(this.#keyOf(entry)));
    const missing = entries.filter((_entry, at) => known[at] === undefined);
    for (let start = 0; start < missing.length; start += BATCH_SIZE) {
      if (start > 0) await setImmediate();
      signal.throwIfAborted();
      await Promise.all(missing.slice(start, start + BATCH_SIZE).map((entry) => this.#add(tree, entry)));
    }
    return entries.map((entry, at) => known[at] ?? this.#summaries.get(this.#keyOf(entry)) ?? '');
  }

  /** Null where too little was added to be worth a write. */
  toStore(isClean: (text: string) => boolean): Stored | null {
    if (this.#added.size <= this.#summaries.size * UNSAVED_SHARE) return null;
    const keys = new Set(this.#asked.flat().map((entry) => this.#keyOf(entry)));
    const limit = keys.size + SPARE_SUMMARIES;
    for (const key of this.#summaries.keys()) if (keys.size < limit) keys.add(key);
    const stored: Stored = [];
    for (const key of keys) {
      const summary = this.#summaries.get(key);
      const needsCheck = this.#kind.isQuoting && this.#added.has(key);
      if (summary !== undefined && (!needsCheck || isClean(summary))) stored.push(key, summary);
    }
    return stored;
  }

  async #add(tree: Tree, entry: TreeEntry): Promise<void> {
    const text = await tree.read(entry.path);
    // A clone that lacks a blob may fetch it later.
    if (text === null) return;
    this.#summaries.set(this.#keyOf(entry), await this.#kind.summarise(text, entry.path));
    this.#added.add(this.#keyOf(entry));
  }

  #keyOf({ id, path }: TreeEntry): string {
    return this.#kind.variantOf ? id + this.#kind.variantOf(path) : id;
  }
}
