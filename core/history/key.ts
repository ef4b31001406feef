import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.ts';
import { damaged, explainFailure } from './sqlite.ts';

const KEY_BYTES = 32;

/** Linking fails where the file exists, so of two processes that start together, both use the first one's key. */
function createKey(file: string): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * The key under which secret values are hashed. It lies outside the database, so that a copy of the database does
 * not let a weak password be guessed. With no home, it lasts for this process.
 */
export function loadKey(home: string | null): Buffer {
  if (home === null) return randomBytes(KEY_BYTES);
  const file = join(home, 'secrets.key');
  try {
    if (!existsSync(file)) createKey(file);
    const key = readFileSync(file);
    // A short key would make the hashes guessable, and any other would void every verdict in silence.
    if (key.length !== KEY_BYTES) throw damaged(file, `it has ${key.length} bytes, not ${KEY_BYTES}`);
    return key;
  } catch (error) {
    throw explainFailure(file, error);
  }
}
