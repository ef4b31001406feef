import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '#testing/temporary.ts';
import { ImageCache } from './cache.ts';

const filled = (byte: number) => async () => Buffer.alloc(100_000, byte);

test('runs that write one entry at once leave one whole file, for its owner alone', async () => {
  const folder = temporaryFolder();
  const cache = new ImageCache({ folder, isWritable: true });
  await Promise.all([1, 2, 3, 4].map((byte) => cache.write('key', filled(byte))));

  expect(readdirSync(join(folder, 'postgres'))).toEqual(['key']);
  const image = await cache.read('key');
  expect([image?.length, new Set(image).size]).toEqual([100_000, 1]);
  expect(['postgres', 'postgres/key'].map((path) => statSync(join(folder, path)).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('over its size, it drops what was used longest ago', async () => {
  const folder = temporaryFolder();
  const cache = new ImageCache({ folder, isWritable: true }, 250_000);
  for (const [age, key] of ['first', 'second'].entries()) {
    await cache.write(key, filled(0));
    utimesSync(join(folder, 'postgres', key), age, age);
  }
  await cache.read('first');
  await cache.write('third', filled(0));
  expect(readdirSync(join(folder, 'postgres')).sort()).toEqual(['first', 'third']);
});

test('a run that saves nothing writes nothing, and a folder that cannot be made is no error', async () => {
  const folder = temporaryFolder();
  expect(await new ImageCache({ folder, isWritable: false }).write('key', filled(0))).toBe(false);
  expect(readdirSync(folder)).toEqual([]);

  writeFileSync(join(folder, 'postgres'), '');
  const blocked = new ImageCache({ folder, isWritable: true });
  expect([await blocked.write('key', filled(0)), await blocked.read('key')]).toEqual([false, null]);
});
