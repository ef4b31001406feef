import { renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { History } from '#core/history/history.ts';
import { Cli } from '#testing/cli.ts';
import { SWALLOWS } from '#testing/team.ts';
import { temporaryRepository } from '#testing/temporary.ts';

test('a moved repository takes its history along when told to, and never one that is still in use', async () => {
  const repository = temporaryRepository({ 'README.md': 'A project.\n' });
  repository.write({ 'a.js': SWALLOWS });
  const cli = new Cli(repository.path);
  const { run } = await cli.report(['check']);
  await cli.call(['triage', 'S2-01', '--as', 'dismissed', '--kind', 'wont-fix']);
  const history = History.open(cli.home);
  onTestFinished(() => history.close());
  const { repositoryId } = history.runs.get(run.id);
  history.trust.grant(repositoryId, ['digest']);
  const relocate = (cwd: string) => cli.call(['relocate', repository.path], { cwd });
  expect(await relocate(temporaryRepository().path)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('still there'),
  });

  const cwd = `${repository.path}-moved`;
  renameSync(repository.path, cwd);
  expect((await cli.call(['check'], { cwd })).status).toBe(1);
  expect((await relocate(cwd)).status).toBe(0);
  expect((await cli.call(['check'], { cwd })).status).toBe(0);
  expect(history.trust.has(repositoryId, 'digest')).toBe(false);
  expect((await cli.report(['show', run.id], { cwd })).run.repository?.path).toBe(cwd);
  expect(await relocate(cwd)).toMatchObject({ status: 3, stderr: expect.stringContaining('decisions of its own') });
});
