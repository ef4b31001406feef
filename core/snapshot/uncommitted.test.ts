import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '#testing/repository.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { afterEach, expect, test, vi } from 'vitest';
import { numberedLines, outline, snapshotOf } from './testing.ts';

const MODES = ['head', 'staged', 'working'] as const;
const snapshotsOf = (place: { path: string }) => Promise.all(MODES.map((mode) => snapshotOf(place, { mode })));
const outlinesOf = async (place: { path: string }) => (await snapshotsOf(place)).map(outline);

afterEach(() => vi.unstubAllEnvs());

test('each scope has its own two sides, which later edits do not reach', async () => {
  const repository = temporaryRepository({ 'a.js': 'committed', 'kept.js': 'kept' });
  repository.write({ 'a.js': 'staged' });
  repository.git('add', 'a.js');
  repository.write({ 'a.js': 'work' });
  const snapshots = await snapshotsOf(repository);
  repository.commit({ 'a.js': 'later', 'kept.js': 'later', 'late.js': '' });

  const seen = snapshots.map(async ({ baseTree, headTree }) => [
    await baseTree.read('a.js'),
    await headTree.read('a.js'),
    await headTree.read('kept.js'),
    (await headTree.list()).length,
  ]);
  expect(await Promise.all(seen)).toEqual([
    ['committed', 'work', 'kept', 2],
    ['committed', 'staged', 'kept', 2],
    ['staged', 'work', 'kept', 2],
  ]);
  expect(snapshots[1]).toMatchObject({ head: null, branch: 'main', files: [{ before: 'committed', after: 'staged' }] });
});

test('works before the first commit, and leaves out ignored files and nested repositories', async () => {
  const repository = temporaryRepository();
  repository.write({ '.git/info/exclude': '*.log\n', 'a.js': '1\n', 'b.js': '2\n', 'c.log': '3\n' });
  repository.git('add', 'a.js');
  new TestRepository(join(repository.path, 'inner')).commit({ 'd.js': '4\n' });
  expect(await outlinesOf(repository)).toEqual([
    ['added a.js +1 -0', 'added b.js +1 -0'],
    ['added a.js +1 -0'],
    ['added b.js +1 -0'],
  ]);
  expect(await snapshotOf(repository, { mode: 'head' })).toMatchObject({
    base: null,
    notes: ['Untracked repositories were left out: inner.'],
  });
});

test('an intent to add is not staged, and a file that only left the index is not changed', async () => {
  const repository = temporaryRepository({ 'a.js': '1\n' });
  repository.write({ 'b.js': '2\n', 'c.js': '3\n' });
  repository.git('add', '--intent-to-add', 'b.js', 'c.js');
  repository.git('rm', '--cached', 'a.js');
  repository.write({ 'c.js': null });
  expect(await outlinesOf(repository)).toEqual([
    ['added b.js +1 -0'],
    ['deleted a.js +0 -1'],
    ['added a.js +1 -0', 'added b.js +1 -0'],
  ]);
});

test('a file may become a folder', async () => {
  const repository = temporaryRepository({ a: numberedLines(9) });
  repository.write({ a: null, 'a/a': numberedLines(9) });
  expect(outline(await snapshotOf(repository, { mode: 'head' }))).toEqual(['renamed a > a/a +0 -0']);
});

test('files outside a sparse checkout are not deleted, and can be read', async () => {
  const repository = temporaryRepository({ 'in/a.js': '1\n', 'out/b.js': '2\n' });
  repository.git('sparse-checkout', 'set', '--sparse-index', 'in');
  repository.write({ 'in/a.js': '11\n' });
  expect(await outlinesOf(repository)).toEqual([['modified in/a.js +1 -1'], [], ['modified in/a.js +1 -1']]);
  expect(await (await snapshotOf(repository, { mode: 'head' })).headTree.read('out/b.js')).toBe('2\n');
});

test('a linked work tree has its own branch and index', async () => {
  const repository = temporaryRepository({ 'a.js': '1\n' });
  const path = join(temporaryFolder(), 'linked');
  repository.git('worktree', 'add', path);
  repository.git('-C', path, 'rm', 'a.js');
  expect(await snapshotOf({ path }, { mode: 'staged' })).toMatchObject({
    branch: 'linked',
    files: [{ status: 'deleted' }],
  });
  expect(await outlinesOf(repository)).toEqual([[], [], []]);
});

test('a hook’s index is the one that is reviewed', async () => {
  const repository = temporaryRepository({ 'a.js': '1\n' });
  const index = join(repository.path, '.git/next-index.lock');
  copyFileSync(join(repository.path, '.git/index'), index);
  vi.stubEnv('GIT_DIR', join(repository.path, '.git'));
  vi.stubEnv('GIT_WORK_TREE', repository.path);
  vi.stubEnv('GIT_INDEX_FILE', index);
  repository.git('rm', 'a.js');
  expect(outline(await snapshotOf(repository, { mode: 'staged' }))).toEqual(['deleted a.js +0 -1']);
});

test('what git converts on checkout is no change', async () => {
  const japanese = Buffer.from('93fa967b0a', 'hex');
  const repository = temporaryRepository({
    '.gitattributes': 'id.js ident\njp.js working-tree-encoding=SHIFT-JIS\nunused.js filter=absent\n',
    'crlf.js': 'a\nb\n',
    'id.js': '// $Id$\n',
    'jp.js': japanese,
  });
  repository.git('config', 'core.autocrlf', 'true');
  repository.write({
    'crlf.js': 'a\r\nb\r\n',
    'id.js': '// $Id: 1234 $\r\nb\r\n',
    'jp.js': Buffer.concat([japanese, japanese]),
    'unused.js': 'a\n',
  });
  const snapshot = await snapshotOf(repository, { mode: 'head' });
  expect(outline(snapshot)).toEqual(['modified id.js +1 -0', 'modified jp.js +1 -0', 'added unused.js +1 -0']);
  expect(snapshot.files[1]?.after).toBe('日本\n日本\n');
});

test('a merge is refused while in conflict, and once resolved only its own lines are new', async () => {
  const repository = temporaryRepository({ 'a b.js': 'start\n' });
  repository.git('switch', '--create', 'theirs');
  repository.commit({ 'a b.js': 'theirs\n', 'new.js': 'theirs\n' });
  repository.git('switch', 'main');
  repository.commit({ 'a b.js': 'ours\n' });
  expect(() => repository.git('merge', 'theirs')).toThrow(/git merge/);
  for (const mode of MODES)
    await expect(snapshotOf(repository, { mode })).rejects.toThrow(/conflicts in a b\.js\. Resolve/);

  repository.write({ 'a b.js': 'ours\ntheirs\nneither\n' });
  repository.git('add', '--all');
  for (const mode of ['head', 'staged'] as const) {
    expect(await snapshotOf(repository, { mode })).toMatchObject({
      isMerging: true,
      files: [
        { added: 2, newLines: [{ start: 3, end: 3 }] },
        { added: 1, newLines: [] },
      ],
    });
  }
});
