import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { CODE_INJECTION, MIXED_FINDINGS } from './support/changes.ts';
import { test, writeScript } from './support/test.ts';
import { code, detail, gate, heading, openAndRun, tab } from './support/window.ts';

async function expectSelected(page: Page, title: string, file: string) {
  await expect(detail(page).getByRole('heading', { level: 2 })).toContainText(title);
  await expect(code(page).getByRole('heading')).toContainText(file);
  await expect(code(page).getByRole('button', { name: title, expanded: true })).toBeInViewport();
}

test.beforeEach(async ({ page, host, folder, repository }) => {
  host.env.LAUNCH_EDITOR = join(folder, 'code');
  writeScript(host.env.LAUNCH_EDITOR, 'echo "$@" > "$HOME/opened"');
  repository.write(MIXED_FINDINGS);
  await openAndRun(page, await host.start(repository.path));
  await page.keyboard.press('2');
  await expectSelected(page, 'Code injection', 'calculate.js');
});

test('findings are dismissed, confirmed and reopened from the keyboard', async ({ page }) => {
  const { keyboard } = page;
  await keyboard.type('d3');
  await keyboard.press('Tab');
  await keyboard.type('just a demo');
  await keyboard.press('Enter');
  await expectSelected(page, 'Swallowed exception', 'orders.js');
  await expect(gate(page, 'Security')).toContainText('Pass');

  await keyboard.press('d');
  await keyboard.press('Enter');
  await expectSelected(page, 'Code injection', 'plugins.js');
  await expect(gate(page, 'Defects')).toContainText('Pass');

  await keyboard.press('y');
  await expect(gate(page, 'Security')).toContainText('Fail · 1');
  await keyboard.press('j');
  await expect(detail(page)).toContainText('Won’t fix: just a demo');
  await keyboard.press('o');
  await expect(gate(page, 'Security')).toContainText('Fail · 2');
  await expect(detail(page)).toContainText('Reopened by Test Reviewer');
});

test('keys move through findings, files and the filter, also from inside the diff', async ({ page }) => {
  const { keyboard } = page;
  await code(page).locator('.view-line').first().click();
  await keyboard.press('j');
  await expectSelected(page, 'Swallowed exception', 'orders.js');
  await keyboard.press('n');
  await expect(code(page).getByRole('heading')).toContainText('plugins.js');
  await keyboard.type('pp');
  await expect(code(page).getByRole('heading')).toContainText('calculate.js');

  await page.getByRole('radio', { name: 'Findings' }).click();
  await keyboard.type('/orders.js');
  await expect(page.getByRole('list', { name: 'Findings' }).getByRole('button')).toHaveText([
    /Blocking 1/,
    /Swallowed/,
  ]);
  await keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Minor 1' })).toHaveAttribute('aria-expanded', 'false');

  await keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next finding');
});

test('a gate leads to what holds it, and a reload keeps the place', async ({ page }) => {
  await gate(page, 'Security').click();
  await detail(page).getByRole('list', { name: 'Trace' }).getByRole('button').first().click();
  expect(page.url()).not.toContain('token');
  await page.reload();

  await expect(page.getByRole('list', { name: 'Findings' }).getByRole('button')).toHaveText([
    /Blocking 1/,
    /Code injection/,
  ]);
  await expect(detail(page).locator('[aria-current="step"]')).toContainText(':2');

  await page.getByRole('button', { name: 'Clear the gate filter' }).click();
  await page.keyboard.press('j');
  await tab(page, 'Overview').click();
  await expect(heading(page, '2 findings hold this change')).toBeVisible();
  await page.reload();
  await tab(page, 'Review').click();
  await expectSelected(page, 'Swallowed exception', 'orders.js');
});

test('a decision lapses when its code changes, and stays as a hint', async ({ page, repository }) => {
  await page.keyboard.press('d');
  await page.keyboard.press('Enter');
  await expect(gate(page, 'Security')).toContainText('Pass');
  repository.write({ 'src/calculate.js': CODE_INJECTION.replace('eval(formula)', 'eval(`1 + ${formula}`)') });
  await page.keyboard.press('r');
  await expect(gate(page, 'Security')).toContainText('Fail');
  await gate(page, 'Security').click();
  await expect(detail(page)).toContainText(/An earlier decision lapsed.*False positive/);
});

test('the line opens in an editor', async ({ page, folder, repository }) => {
  test.skip(process.platform === 'win32', 'The editor is a shell script');
  await page.keyboard.press('e');
  const place = `${join(repository.path, 'src/calculate.js')}:3`;
  await expect(() => expect(readFileSync(join(folder, 'opened'), 'utf8')).toContain(place)).toPass();
});
