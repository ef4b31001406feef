import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { CachePlace } from '#core/review/analyzer.ts';

/** An image is about 5 MB. */
const MAX_BYTES = 100 * 1024 * 1024;

/** An image is only good for the build of Postgres that wrote it. */
export async function imageKey(content: unknown): Promise<string> {
  const entry = createRequire(import.meta.url).resolve('@electric-sql/pglite');
  const manifest = await readFile(join(dirname(entry), '../package.json'));
  return createHash('sha256').update(manifest).update(JSON.stringify(content)).digest('hex');
}

/** Saved data folders. It only saves time, so a cache that cannot be read or written is an empty one. */
export class ImageCache {
  readonly #folder: string | null;
  readonly #writable: string | null;
  readonly #maxBytes: number;

  constructor(place: CachePlace | undefined, maxBytes = MAX_BYTES) {
    this.#folder = place ? join(place.folder, 'postgres') : null;
    this.#writable = place?.isWritable ? this.#folder : null;
    this.#maxBytes = maxBytes;
  }

  async read(key: string): Promise<Uint8Array | null> {
    if (this.#folder === null) return null;
    const file = join(this.#folder, key);
    const now = new Date();
    const [image] = await Promise.allSettled([readFile(file), this.#writable && utimes(file, now, now)]);
    return image.status === 'fulfilled' ? image.value : null;
  }

  /** An entry appears whole or not at all, and replaces one that was damaged. Returns whether it was kept. */
  async write(key: string, dump: () => Promise<Uint8Array>): Promise<boolean> {
    const folder = this.#writable;
    if (folder === null) return false;
    const image = await dump();
    const draft = join(folder, `${key}.${randomUUID()}`);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, image, { mode: 0o600 });
      await rename(draft, join(folder, key));
      await this.#trim(folder);
      return true;
    } catch {
      await Promise.allSettled([rm(draft)]);
      return false;
    }
  }

  /** Keeps what was used last. Another run may be removing files too. */
  async #trim(folder: string): Promise<void> {
    const files = (await readdir(folder)).map((name) => join(folder, name));
    const found = await Promise.allSettled(files.map(async (file) => ({ file, info: await stat(file) })));
    const entries = found.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
    let total = 0;
    for (const { file, info } of entries.sort((a, b) => b.info.mtimeMs - a.info.mtimeMs)) {
      total += info.size;
      if (total > this.#maxBytes) await rm(file, { force: true });
    }
  }
}
