import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { unifiedDiff } from '../diff/unified.ts';
import { numberedLines, patchScope, snapshotOf } from './testing.ts';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

test('a private checkout has a frozen side, git and the installed packages, until the snapshot is closed', async () => {
  const repository = temporaryRepository({
    '.gitignore': 'node_modules\n',
    'a.txt': 'old\n',
    'gone.txt': 'x\n',
    'ui/index.js': 'reviewed',
  });
  const image = Buffer.from([0, 1, 2, 255, 0, 3]);
  repository.write({
    'a.txt': 'new\n',
    'gone.txt': null,
    'logo.png': image,
    'node_modules/left/index.js': 'installed',
    'node_modules/.cache/x': '',
  });
  symlinkSync('../ui', join(repository.path, 'node_modules', 'ui'));
  symlinkSync('a.txt', join(repository.path, 'inside'));
  symlinkSync(temporaryFolder(), join(repository.path, 'outside'));
  const snapshot = await snapshotOf(repository, { mode: 'head' });
  repository.write({ 'a.txt': 'edited later\n', 'ui/index.js': 'edited later' });

  const [head, again, base, changed] = await Promise.all(
    (['head', 'head', 'base', 'changed'] as const).map((part) => snapshot.privateCheckout(part)),
  );
  expect(again).toBe(head);
  expect(readdirSync(head!)).toEqual(['.git', '.gitignore', 'a.txt', 'inside', 'logo.png', 'node_modules', 'ui']);
  expect(readdirSync(changed!)).toEqual(['.git', 'a.txt', 'inside', 'logo.png']);
  expect([read(head!, 'inside'), read(base!, 'a.txt')]).toEqual(['new\n', 'old\n']);
  expect(readFileSync(join(head!, 'logo.png'))).toEqual(image);
  expect(readdirSync(join(head!, 'node_modules')).map((name) => read(head!, 'node_modules', name, 'index.js'))).toEqual(
    ['installed', 'reviewed'],
  );
  expect(execFileSync('git', ['diff', 'main', '--', 'a.txt'], { cwd: head, encoding: 'utf8' })).toContain(
    '-old\n+new\n',
  );

  await snapshot.close();
  expect(existsSync(head!)).toBe(false);
  expect(read(repository.path, 'node_modules/left/index.js')).toBe('installed');
});

test('a patch cannot write through a link, and a file known by its hunks is left out', async () => {
  const elsewhere = temporaryFolder();
  const repository = temporaryRepository();
  symlinkSync(elsewhere, join(repository.path, 'door'));
  repository.commit();
  const patch =
    '--- /dev/null\n+++ b/door/x.txt\n@@ -0,0 +1 @@\n+x\n--- a/far.txt\n+++ b/far.txt\n@@ -9 +9 @@\n-a\n+b\n';
  const head = await (await snapshotOf(repository, patchScope(patch))).privateCheckout('head');
  expect([readdirSync(elsewhere), readdirSync(head), read(head, 'door/x.txt')]).toEqual([[], ['.git', 'door'], 'x\n']);
});

test('the diff that a plug-in is given is the one git writes', async () => {
  const long = numberedLines(40);
  const repository = temporaryRepository({
    'long.txt': long,
    'gone.txt': 'x\n',
    'open.txt': 'red\ngreen',
    'old.txt': numberedLines(9, 'word'),
  });
  repository.commit({
    'long.txt': long
      .replace('line 1\n', '')
      .replace('line 8\n', 'eight\n')
      .replace('line 16\n', 'a\nb\n')
      .replace('line 40\n', ''),
    'gone.txt': null,
    'open.txt': 'red\ngreen\nblue\n',
    'old.txt': null,
    'say"hi.txt': numberedLines(10, 'word'),
    'plan b/señal.txt': 'new',
  });
  const { files } = await snapshotOf(repository, { mode: 'commit', commit: 'HEAD' });
  const fromGit = repository.git('-c', 'core.quotePath=false', 'diff', 'HEAD~');
  expect(unifiedDiff(files)).toBe(fromGit.replaceAll(/^(?:similarity )?index .*\n/gm, '').replaceAll(/ @@ .*/g, ' @@'));
});
