import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Log } from 'sarif';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { cliOnPath } from '#testing/cli.ts';
import type { Files } from '#testing/repository.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { missingTool } from '#testing/tools.ts';
import { findActionlint } from './actionlint.js';
import { ROOT } from './project.js';

const RECIPE = 'docs/recipes/github-actions.yml';

test.for(['.github/workflows/ci.yml', RECIPE])('actionlint passes %s', (file, context) => {
  const actionlint =
    findActionlint() ?? missingTool('actionlint is not on PATH, and micromamba did not install it', context);
  const { status, stdout, stderr } = spawnSync(actionlint, [file], { cwd: ROOT, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
});

/** Runs the recipe's step as a runner does: on the pull request's merge commit, under `bash -e`. */
function reviewStep(change: Files, base = 'main') {
  const repository = temporaryRepository({ 'README.md': 'A project.\n' });
  repository.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  repository.git('checkout', '--detach');
  const head = repository.commit(change);
  repository.git('checkout', '--detach', 'origin/main');
  repository.git('merge', '--no-ff', '--no-edit', head);
  const recipe = parse(readFileSync(join(ROOT, RECIPE), 'utf8')) as {
    jobs: { review: { steps: Record<string, string>[] } };
  };
  const script = recipe.jobs.review.steps.find(({ id }) => id === 'review')!.run!;
  const temp = temporaryFolder();
  const env = {
    PATH: cliOnPath() + delimiter + process.env.PATH,
    CI: 'true',
    GATEHOUSE_HOME: join(temp, 'home'),
    RUNNER_TEMP: temp,
    GITHUB_BASE_REF: base,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
  };
  const { status, stdout } = spawnSync('bash', ['-e', '-c', script], { cwd: repository.path, env, encoding: 'utf8' });
  const read = (name: string) => (existsSync(join(temp, name)) ? readFileSync(join(temp, name), 'utf8') : '');
  const upload = read('output').includes('has-sarif=true') ? (JSON.parse(read('gatehouse.sarif')) as Log) : null;
  return { status, stdout, summary: read('summary'), results: upload?.runs[0]?.results };
}

test('the recipe fails a flawed pull request, and still has its SARIF to upload', () => {
  expect(reviewStep({ 'a.js': 'try {\n  write();\n} catch {}\n' })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('::error file=a.js,line=3'),
    summary: expect.stringContaining('S2-01'),
    results: [{ ruleId: 'correctness/swallowed-exception' }],
  });
});

test('it passes an empty one, and uploads nothing where there was no review', () => {
  expect(reviewStep({})).toMatchObject({ status: 0, results: [] });
  expect(reviewStep({}, 'no-such-branch')).toMatchObject({ status: 3, results: undefined });
});
