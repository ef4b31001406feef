import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '#testing/temporary.ts';
import { CacheFolder } from './folder.ts';

const filled = (byte: number) => Buffer.alloc(100_000, byte);
const shelfIn = (folder: string, isWritable = true) => new CacheFolder({ folder, isWritable }, 'shelf', 250_000);

test('an entry that is written again is one whole file, for its owner alone', () => {
  const folder = temporaryFolder();
  for (const byte of [1, 2]) shelfIn(folder).write('key', filled(byte));

  expect(readdirSync(join(folder, 'shelf'))).toEqual(['key']);
  expect(shelfIn(folder).read('key')?.equals(filled(2))).toBe(true);
  expect(['shelf', 'shelf/key'].map((path) => statSync(join(folder, path)).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('over its size, it drops what was used longest ago', () => {
  const folder = temporaryFolder();
  const shelf = shelfIn(folder);
  for (const [age, key] of ['first', 'second'].entries()) {
    shelf.write(key, filled(0));
    utimesSync(join(folder, 'shelf', key), age, age);
  }
  shelf.read('first');
  shelf.write('third', filled(0));
  expect(readdirSync(join(folder, 'shelf')).sort()).toEqual(['first', 'third']);
});

test('the number of its files is bounded too', () => {
  const folder = temporaryFolder();
  for (let key = 0; key < 205; key++) shelfIn(folder).write(String(key), Buffer.alloc(1));
  expect(readdirSync(join(folder, 'shelf'))).toHaveLength(200);
});

test('a run that saves nothing writes nothing, and a folder that cannot be made is no error', () => {
  const folder = temporaryFolder();
  expect(shelfIn(folder, false).write('key', filled(0))).toBe(false);
  expect(readdirSync(folder)).toEqual([]);

  writeFileSync(join(folder, 'shelf'), '');
  expect([shelfIn(folder).write('key', filled(0)), shelfIn(folder).read('key')]).toEqual([false, null]);
});
