import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { SNIFF_BYTES } from '../text/decode.ts';
import { gitFailure, type GitPlace, spawnGit, startFailure } from './run.ts';

/** Larger files are listed, but not read. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface GitObject {
  id: string;
  type: string;
  size: number;
  /** Only the start, where `size` is above the limit. */
  bytes: Buffer;
}

interface Request {
  resolve(object: GitObject | null): void;
  reject(error: Error): void;
}

const NEWLINE = 10;

/** Reads objects through one `git cat-file --batch`. */
export class ObjectReader {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #closed: Promise<void>;
  /** By number, in the order in which git answers. */
  readonly #requests = new Map<number, Request>();
  #asked = 0;
  #answered = 0;
  #failure: Error | null = null;
  #header = '';
  #body: { object: GitObject; received: number } | null = null;

  constructor(place: GitPlace, signal?: AbortSignal) {
    this.#child = spawnGit(place, ['cat-file', '--batch'], { signal });
    let stderr = '';
    this.#child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    this.#child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    this.#child.on('error', (error) => this.#fail(startFailure(error)));
    this.#closed = new Promise((resolve) => {
      this.#child.on('close', () => {
        this.#fail(gitFailure(place, stderr));
        resolve();
      });
    });
  }

  /** Takes an id or a revision. Null where there is no such object. */
  read(name: string): Promise<GitObject | null> {
    if (this.#failure) return Promise.reject(this.#failure);
    if (/[\n\r\0]/.test(name)) return Promise.resolve(null);
    const { stdin } = this.#child;
    if (!stdin.writableCorked) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    stdin.write(`${name}\n`);
    return new Promise((resolve, reject) => this.#requests.set(this.#asked++, { resolve, reject }));
  }

  /** Reads that are under way still get their answers. */
  close(): Promise<void> {
    this.#failure ??= new Error('The snapshot is closed.');
    this.#child.stdin.end();
    return this.#closed;
  }

  #receive(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      at = this.#body ? this.#readBody(this.#body, chunk, at) : this.#readHeader(chunk, at);
    }
  }

  #readHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(NEWLINE, at);
    this.#header += chunk.toString('latin1', at, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;
    const [, id, type = '', length] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(this.#header) ?? [];
    this.#header = '';
    if (id) {
      const size = Number(length);
      const bytes = Buffer.allocUnsafe(size > MAX_FILE_BYTES ? SNIFF_BYTES : size);
      this.#body = { object: { id, type, size, bytes }, received: 0 };
    } else {
      this.#answer(null);
    }
    return end + 1;
  }

  #readBody(body: { object: GitObject; received: number }, chunk: Buffer, at: number): number {
    const { object } = body;
    // A line feed follows the content.
    const end = Math.min(chunk.length, at + object.size + 1 - body.received);
    if (body.received < object.bytes.length) chunk.copy(object.bytes, body.received, at, end);
    body.received += end - at;
    if (body.received > object.size) {
      this.#body = null;
      this.#answer(object);
    }
    return end;
  }

  #answer(object: GitObject | null): void {
    this.#requests.get(this.#answered)?.resolve(object);
    this.#requests.delete(this.#answered++);
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const request of this.#requests.values()) request.reject(error);
    this.#requests.clear();
  }
}
