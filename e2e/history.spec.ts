import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type { Files, TestRepository } from '#testing/repository.ts';
import { expectAccessibleInBothThemes } from './support/themes.ts';
import { CODE_INJECTION, FIRST_COMMIT, SWALLOWED_EXCEPTION } from './support/changes.ts';
import { test } from './support/test.ts';
import { detail, gate, heading, openAndRun, runButton, tab } from './support/window.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const runs = (page: Page) => page.getByRole('list', { name: 'Runs' }).getByRole('button');
const compared = (page: Page) => page.getByRole('list', { name: 'Compared findings' }).getByRole('listitem');
const entries = (page: Page) => page.getByRole('list', { name: 'Decisions' }).locator('.log-entry');

async function commitAndRun(page: Page, repository: TestRepository, files: Files, subject: string) {
  repository.commit(files, subject);
  const [before = ''] = /run=\w+/.exec(page.url()) ?? [];
  await runButton(page).click();
  await page.waitForURL(({ hash }) => !hash.includes(before));
}

test.beforeEach(async ({ page, host, repository }) => {
  repository.git('switch', '-c', 'feature');
  repository.commit({ ...SWALLOWED_EXCEPTION, 'src/calculate.js': CODE_INJECTION }, MARKUP);
  await openAndRun(page, await host.start(repository.path));
});

test('any two runs are compared, and what was not read again is never fixed', async ({ page, repository }) => {
  await commitAndRun(page, repository, FIRST_COMMIT, 'Stop swallowing');
  await commitAndRun(page, repository, { 'src/calculate.js': `${CODE_INJECTION}function (` }, 'Break the syntax');
  await page.keyboard.press('6');
  await expect(runs(page)).toContainText(['Break the syntax', 'Stop swallowing', MARKUP]);
  const bars = page.getByRole('figure').getByRole('button');
  await expect(bars).toHaveText(['2', '1', '1']);
  await expect(bars.first()).toHaveAccessibleName(/^2 blocking, Fail: <img/);
  await expect(compared(page)).toContainText(['New', 'Syntax error', 'Not checked', 'not analysed in full']);

  await bars.first().click({ modifiers: ['Shift'] });
  await page.reload();
  await expect(compared(page)).toContainText(['Syntax error', 'Fixed', 'Swallowed', 'Not checked', 'Code injection']);
  await expectAccessibleInBothThemes(page, 'a comparison');

  await page.keyboard.press('j');
  await expect(compared(page)).toContainText(['Fixed', 'Swallowed', 'Still open', 'Code injection']);
  await page.getByRole('radio', { name: 'Fixed 1' }).click();
  await expect(compared(page)).toHaveCount(2);
  await page.keyboard.press('n');
  await page.keyboard.press('Enter');
  await expect(detail(page)).toContainText('Swallowed exception');
  await expect(page.getByText('You are looking at a past run')).toBeVisible();

  await page.keyboard.press('6');
  await page.keyboard.press('/');
  await page.keyboard.type('syntax');
  await expect(runs(page)).toHaveCount(1);
  await page.keyboard.press('Enter');
  await page.keyboard.press('o');
  await expect(heading(page, '1 finding holds this change')).toBeVisible();
  await expect(page.getByText('You are looking at a past run')).toBeHidden();
});

test('the log is filtered, exported and followed, and outlives the runs', async ({ page, repository }) => {
  await tab(page, 'Review').click();
  for (const [role, note] of [
    ['analyst', MARKUP],
    ['lead', 'The store retries'],
  ] as const) {
    repository.actAs(role);
    await detail(page).getByRole('button', { name: 'Dismiss' }).click();
    await page.getByRole('dialog').getByRole('textbox').fill(note);
    await page.keyboard.press('Enter');
    await expect(gate(page, role === 'lead' ? 'Defects' : 'Security')).toContainText('Pass');
  }
  await commitAndRun(page, repository, { 'notes.txt': 'More.\n' }, 'Add notes');
  await tab(page, 'History').click();
  await page.getByRole('radio', { name: 'Decisions' }).click();
  await expect(entries(page)).toContainText([/Swallowed exception.*Test lead.*The store retries/, MARKUP]);

  await page.getByRole('button', { name: 'Test analyst 1' }).click();
  await page.reload();
  await expect(entries(page)).toContainText([/^Dismissed.*Code injection.*calculate\.js:3/]);
  await expectAccessibleInBothThemes(page, 'the log');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export as CSV' }).click();
  const [, ...rows] = readFileSync(await (await download).path(), 'utf8')
    .trimEnd()
    .split('\r\n');
  expect(rows).toEqual([expect.stringContaining('"analyst@example.com","dismissed"')]);
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await expect(detail(page)).toContainText('Dismissed by Test analyst');

  await tab(page, 'History').click();
  await page.getByRole('button', { name: 'Prune old runs' }).click();
  await expect(page.getByRole('button', { name: 'Delete 0 runs' })).toBeDisabled();
  await page.getByRole('radio', { name: 'Any age' }).click();
  await page.getByRole('button', { name: 'Delete 1 run' }).click();
  await expect(runs(page)).toHaveText([/Add notes/]);
  await page.getByRole('button', { name: 'Delete the run' }).click();
  await expectAccessibleInBothThemes(page, 'deleting');
  await page.keyboard.press('Enter');
  await expect(heading(page, 'No runs yet')).toBeVisible();
  await page.keyboard.press('l');
  await expect(entries(page)).toContainText([/Swallowed exception.*Run deleted/, /Code injection.*Run deleted/]);
  await runButton(page).click();
  await expect(gate(page, 'Defects')).toContainText('Pass');
});
