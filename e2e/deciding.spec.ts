import { expect, type Page } from '@playwright/test';
import { MIXED_FINDINGS, SWALLOWED_EXCEPTION } from './support/changes.ts';
import { test } from './support/test.ts';
import { code, detail, gate, openAndRun, runButton, shownFile, tab } from './support/window.ts';

const MARKUP = '<img src="https://example.com/a.png" onerror="document.title = 1">';

const batch = (page: Page) => page.getByRole('region', { name: 'Selected findings' });
const row = (page: Page, name: string) => page.getByRole('list', { name: 'Findings' }).getByRole('button', { name });

test('several findings are decided at once, by key or by mouse, and one undo takes them all back', async ({
  page,
  host,
  repository,
}) => {
  repository.write(MIXED_FINDINGS);
  await openAndRun(page, await host.start(repository.path));
  await tab(page, 'Review').click();
  await expect(detail(page)).toBeVisible();
  await page.keyboard.press('Shift+X');
  await expect(batch(page)).toContainText('2 findings selected');
  await page.keyboard.press('d');
  await page.getByRole('dialog', { name: 'Dismiss 2 findings' }).getByRole('button', { name: 'Dismiss' }).click();
  await expect(gate(page, 'Defects')).toContainText('Pass');
  await expect(detail(page)).toContainText('Suspected');
  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect(gate(page, 'Defects')).toContainText('Fail · 2');
  await expect(detail(page)).toContainText('S1-01');

  await page.getByRole('button', { name: 'Group by' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Rule' }).click();
  await expect(row(page, 'Code injection 2')).toBeVisible();
  await row(page, 'orders.js').click({ modifiers: ['Shift'] });
  await expect(batch(page).getByRole('button')).toHaveText(['', /Dismiss 3/, /Confirm 1/]);
  // What a filter hides is not decided.
  await page.getByRole('textbox', { name: 'Filter findings' }).fill('orders');
  await expect(batch(page).getByRole('button')).toHaveText(['', /Dismiss 1/]);
  await page.getByRole('checkbox', { name: 'Select S2' }).click();
  await expect(batch(page)).toBeHidden();
});

test('a finding is written by key or by mouse, stays text, holds the gate and is found again', async ({
  page,
  host,
  repository,
}) => {
  repository.write({
    'src/tax.js': 'export const rate = 0.2;\nexport const reduced = 0.05;\nexport const zero = 0;\n',
  });
  await openAndRun(page, await host.start(repository.path));
  await tab(page, 'Review').click();
  await shownFile(page, 'src/tax.js');
  for (const key of ['g', 'ArrowDown', 'Shift+ArrowDown', 'Shift+End', 'w']) await page.keyboard.press(key);
  const dialog = page.getByRole('dialog', { name: 'Write a finding on tax.js:2–3' });
  await dialog.getByRole('textbox', { name: 'What is wrong' }).fill(`These are last year’s. ${MARKUP}`);
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await page.keyboard.press('w');
  await expect(dialog.getByRole('textbox', { name: 'What is wrong' })).toHaveValue(/last year/);
  await dialog.getByRole('radio', { checked: true }).press('Enter');
  await expect(gate(page, 'Defects')).toContainText('Fail · 1');
  await expect(code(page).getByRole('article', { name: 'These are last year’s' })).toContainText(MARKUP);

  await code(page).getByText('rate', { exact: true }).or(code(page).getByText('rate = ')).first().hover();
  await code(page).locator('.write-here').click();
  await page.getByRole('radio', { name: 'Question' }).click();
  await page.getByRole('textbox', { name: 'Question' }).fill('Is this per country?');
  await page.getByRole('dialog', { name: 'tax.js:1' }).getByRole('button', { name: 'Write' }).click();
  await expect(detail(page)).toContainText('Holds no gate until confirmed');
  await page.keyboard.press('u');
  await expect(code(page).getByRole('article')).toHaveCount(1);

  repository.write(SWALLOWED_EXCEPTION);
  await runButton(page).click();
  await expect(gate(page, 'Defects')).toContainText('Fail · 2');
});
