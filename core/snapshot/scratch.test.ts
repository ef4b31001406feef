import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '#testing/temporary.ts';
import { afterEach, expect, test, vi } from 'vitest';
import { sweepScratch, withScratch } from './scratch.ts';

afterEach(() => vi.unstubAllEnvs());

test('a scratch folder is private, and is removed even after a failure', async () => {
  let path = '';
  const failing = withScratch([['a/b.txt', 'text']], async (folder) => {
    path = folder;
    throw new Error(`${(statSync(folder).mode & 0o777).toString(8)} ${readFileSync(join(folder, 'a/b.txt'), 'utf8')}`);
  });
  await expect(failing).rejects.toThrow('700 text');
  expect(existsSync(path)).toBe(false);
});

test('a sweep removes the folders of dead processes alone', async () => {
  const parent = temporaryFolder();
  vi.stubEnv('TMPDIR', parent);
  const dead = spawnSync('git', ['--version']).pid;
  const folders = [`gatehouse-scratch-${dead}-a`, `gatehouse-scratch-${process.pid}-b`, `other-${dead}-c`].map((name) =>
    join(parent, name),
  );
  for (const folder of folders) mkdirSync(folder);
  await sweepScratch();
  expect(folders.map((folder) => existsSync(folder))).toEqual([false, true, true]);
});
