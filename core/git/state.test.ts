import { join } from 'node:path';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { expect, test } from 'vitest';
import { openRepository } from './repository.ts';
import { readState } from './state.ts';

const stateOf = async ({ path }: { path: string }) => readState(await openRepository(path));

test('a repository with no commits offers its uncommitted changes', async () => {
  expect(await stateOf(temporaryRepository())).toMatchObject({
    branch: 'main',
    branches: [],
    commits: [],
    defaultBase: null,
    suggestedScope: { mode: 'head' },
  });
});

test('suggests the last commit, then the branch against its base, then uncommitted changes', async () => {
  const repository = temporaryRepository({ 'a.js': '1' });
  const id = repository.commit({ 'a.js': '2' }, 'Añadir');
  expect(await stateOf(repository)).toMatchObject({
    commits: [{ id, subject: 'Añadir', author: 'Test Reviewer' }, { subject: 'Start' }],
    suggestedScope: { mode: 'commit', commit: id },
  });

  repository.git('switch', '--create', 'feature');
  repository.commit({ 'a.js': '3' });
  expect((await stateOf(repository)).suggestedScope).toEqual({ mode: 'range', base: 'main' });

  repository.write({ 'a.js': '44', 'new/b.js': '', 'new/c.js': '' });
  repository.git('add', 'a.js');
  expect(await stateOf(repository)).toMatchObject({
    changes: { staged: 1, unstaged: 2, conflicted: 0 },
    suggestedScope: { mode: 'head' },
  });
});

test('a clone’s base is the remote’s default branch', async () => {
  const origin = temporaryRepository({ 'a.js': '1' });
  origin.git('switch', '--create', 'stable');
  const path = join(temporaryFolder(), 'clone');
  origin.git('clone', '.', path);
  origin.git('-C', path, 'switch', '--detach');
  const state = await stateOf({ path });
  expect(state).toMatchObject({ branch: null, defaultBase: 'origin/stable' });
  expect(state.branches.sort()).toEqual(['origin/main', 'origin/stable', 'stable']);
});
