import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { buildIdentity } from './build.ts';
import { type CacheFolder, orNull } from './folder.ts';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Values under names, both hidden by this machine's key: a digest of a file would let a weak password in it be
 * guessed. An entry opens only under its own name, for the build that wrote it, and only if every byte is sound.
 */
export class SealedFolder {
  readonly #folder: CacheFolder;
  readonly #machineKey: () => Buffer;

  /** The key is asked for only where there is something to read or to write. */
  constructor(folder: CacheFolder, machineKey: () => Buffer) {
    this.#folder = folder;
    this.#machineKey = machineKey;
  }

  read(name: string): unknown {
    if (!this.#folder.exists) return null;
    return orNull((): unknown => {
      const { file, key } = this.#placeOf(name);
      const bytes = this.#folder.read(file);
      if (!bytes) return null;
      const opener = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      const opened = opener.setAuthTag(bytes.subarray(-TAG_BYTES)).update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
      opener.final();
      return deserialize(opened);
    });
  }

  write(name: string, value: unknown): void {
    if (!this.#folder.isWritable) return;
    orNull(() => {
      const { file, key } = this.#placeOf(name);
      const nonce = randomBytes(NONCE_BYTES);
      const sealer = createCipheriv(CIPHER, key, nonce);
      const parts = [nonce, sealer.update(serialize(value)), sealer.final(), sealer.getAuthTag()];
      return this.#folder.write(file, Buffer.concat(parts));
    });
  }

  #placeOf(name: string): { file: string; key: Buffer } {
    // Another hash than that of a secret's id, so that no id can equal a key.
    const digest = createHmac('sha512', this.#machineKey()).update(buildIdentity()).update(name).digest();
    return { file: digest.toString('hex', 32, 48), key: digest.subarray(0, 32) };
  }
}
