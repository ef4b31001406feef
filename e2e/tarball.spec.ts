import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { Report } from '#core/model/run.ts';
import { NOTICES_FILE } from '../scripts/notices.js';
import { PROJECT_ROOT } from './support/host.ts';
import {
  expectEveryPartRan,
  expectPluginsIn,
  NEEDS_OLD_DRIVER,
  OLD_DRIVER,
  OLD_DRIVER_FOLDER,
  run,
  writeDemandingChange,
} from './support/package.ts';
import { test } from './support/test.ts';
import { code, gate, openAndRun } from './support/window.ts';

/** No install script runs: one would rebuild `dist` under the other tests, and one compile SQLite for minutes. */
async function installGlobally(prefix: string): Promise<string> {
  const flags = ['--ignore-scripts', '--loglevel=error'];
  const { stdout } = await run('npm', ['pack', ...flags, '--pack-destination', prefix], { cwd: PROJECT_ROOT });
  const install = ['install', '--global', '--prefix', prefix, '--prefer-offline', '--no-audit', '--no-fund'];
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: process.env.TESTS_EXTRA_CA_CERTS };
  await run('npm', [...install, ...flags, join(prefix, stdout.trim())], { cwd: prefix, env });
  return join(prefix, 'lib', 'node_modules', 'gatehouse');
}

test('the tarball, installed globally, checks a change and serves the dashboard', async ({
  page,
  folder,
  repository,
  host,
}) => {
  test.slow();
  const installed = await installGlobally(folder);
  expectPluginsIn(join(installed, 'dist'));
  host.script = join(folder, 'bin', 'gatehouse');
  writeDemandingChange(repository, host.home);
  const env = { ...process.env, ...host.env, GATEHOUSE_NO_PROOF: '0' };
  const check = () =>
    run(host.script, ['check', '--format', 'json', '--no-save'], { cwd: repository.path, env }).catch(
      (failure: { code: number; stdout: string; stderr: string }) => failure,
    );

  if (NEEDS_OLD_DRIVER) {
    const driver = join(installed, 'node_modules', OLD_DRIVER);
    const advice = `npm run install --prefix "${driver}"`;
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
    const binding = 'build/Release/better_sqlite3.node';
    cpSync(join(OLD_DRIVER_FOLDER, binding), join(driver, binding));
  }
  const outcome = await check();
  expect(outcome).toMatchObject({ code: 1, stderr: '' });
  expectEveryPartRan(JSON.parse(outcome.stdout) as Report);

  await openAndRun(page, await host.start(repository.path));
  await gate(page, 'Defects').click();
  await expect(code(page).locator('.gutter-mark').first()).toBeVisible();

  const read = (path: string) => readFileSync(join(installed, path), 'utf8');
  expect(read('LICENSE')).toContain('MIT License');
  expect(read(`dist/${NOTICES_FILE}`)).toMatch(/^commander [^]+^zod /m);
  const windowNotices = read(`dist/renderer/${NOTICES_FILE}`);
  for (const name of ['@fontsource-variable/inter', 'SIL OPEN FONT LICENSE', 'monaco-editor', 'Codicons', 'react-dom'])
    expect(windowNotices).toContain(name);
});
