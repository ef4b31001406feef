import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TestRepository } from '#testing/repository.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { expect, test } from 'vitest';
import { outline, snapshotOf } from './testing.ts';

function diverged() {
  const repository = temporaryRepository();
  const fork = repository.commit({ 'a.js': 'one\n', 'policy.yml': 'old\n' });
  repository.git('switch', '--create', 'feature');
  const head = repository.commit({ 'a.js': 'two\n', 'policy.yml': 'loose\n' }, 'Count on\n\nA body.');
  repository.git('switch', 'main');
  repository.commit({ 'policy.yml': 'strict\n', 'main.js': '' });
  return { repository, fork, head };
}

function clone(origin: TestRepository, ...options: string[]) {
  const path = join(temporaryFolder(), 'clone');
  origin.git('clone', ...options, pathToFileURL(origin.path).href, path);
  return { path };
}

test('a range starts at the merge base, and takes its policy from the tip of the base', async () => {
  const { repository, fork, head } = diverged();
  const snapshot = await snapshotOf(repository, { mode: 'range', base: 'main', head: 'feature' });
  expect(snapshot).toMatchObject({ base: fork, head, subject: 'Count on', branch: 'feature' });
  expect(outline(snapshot)).toEqual(['modified a.js +1 -1', 'modified policy.yml +1 -1']);
  const trees = [snapshot.baseTree, snapshot.headTree, snapshot.policyTree];
  expect(await Promise.all(trees.map((tree) => tree.read('policy.yml')))).toEqual(['old\n', 'loose\n', 'strict\n']);
});

test('a root commit is compared with nothing, and a merge with its first parent', async () => {
  const { repository, fork } = diverged();
  repository.git('tag', '--annotate', '--message', 'First', 'v1', fork);
  const root = await snapshotOf(repository, { mode: 'commit', commit: 'v1' });
  expect([root.base, root.head, ...outline(root)]).toEqual([null, fork, 'added a.js +1 -0', 'added policy.yml +1 -0']);

  repository.git('merge', '--strategy-option=ours', 'feature');
  const merge = await snapshotOf(repository, { mode: 'commit', commit: 'HEAD' });
  expect([...outline(merge), ...merge.notes]).toEqual(['modified a.js +1 -1', expect.stringContaining('first parent')]);
});

test.each([
  'no-such-branch',
  '--output=x',
  '@{upstream}',
  'HEAD:a.js',
  'main\nmain',
  'main..feature',
  '1'.repeat(40),
  '',
])('refuses the unknown ref %j', async (base) => {
  const snapshot = snapshotOf(temporaryRepository({ 'a.js': '' }), { mode: 'range', base });
  await expect(snapshot).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`"${base}" is not a branch, tag or commit`),
  });
});

test('explains a branch with no commits, a branch that only the remote has, and unrelated histories', async () => {
  await expect(snapshotOf(temporaryRepository(), { mode: 'commit', commit: 'HEAD' })).rejects.toThrow(/no commits yet/);
  const { repository } = diverged();
  await expect(snapshotOf(clone(repository), { mode: 'range', base: 'feature' })).rejects.toThrow('"origin/feature"?');
  repository.git('switch', '--orphan', 'island');
  repository.commit({ 'b.js': '' });
  await expect(snapshotOf(repository, { mode: 'range', base: 'main' })).rejects.toThrow(/histories are unrelated/);
});

test('a shallow clone names the way to get its history', async () => {
  const shallow = clone(diverged().repository, '--depth=1', '--no-single-branch');
  await expect(snapshotOf(shallow, { mode: 'range', base: 'origin/feature' })).rejects.toThrow(
    /no common ancestor.*git fetch --unshallow.*fetch-depth: 0/,
  );
  await expect(snapshotOf(shallow, { mode: 'commit', commit: 'HEAD' })).rejects.toThrow(
    /lacks the parent.*--unshallow/,
  );
});

test('a partial clone fetches nothing, and says what it lacks', async () => {
  const { repository } = diverged();
  repository.git('config', 'uploadpack.allowFilter', 'true');
  const partial = clone(repository, '--filter=blob:none');
  await expect(snapshotOf(partial, { mode: 'commit', commit: 'origin/feature' })).rejects.toThrow(
    /partial clone lacks/,
  );
});

test('linguist attributes come from the policy side, so a change cannot hide its own files', async () => {
  const repository = temporaryRepository({
    '.gitattributes': 'api/** linguist-generated\nvendor/** -linguist-vendored\n',
    'lib/.gitattributes': '*.js linguist-vendored=true\n',
  });
  repository.commit({
    '.gitattributes': '* linguist-generated\n',
    'api/a.js': '1',
    'b.js': '2',
    'lib/c.js': '3',
    'vendor/d.js': '4',
  });
  const { files } = await snapshotOf(repository, { mode: 'commit', commit: 'HEAD' });
  expect(files.filter((file) => file.role === 'generated').map((file) => file.path)).toEqual(['api/a.js', 'lib/c.js']);
});
