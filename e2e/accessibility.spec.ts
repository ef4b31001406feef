import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { MIXED_FINDINGS } from './support/changes.ts';
import { test } from './support/test.ts';
import { code, gate, heading, openScopePicker, reviewCommit, runButton, tab } from './support/window.ts';

async function checkDialog(page: Page, state: string) {
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page, state);
  await page.keyboard.press('Escape');
}

async function checkReview(page: Page) {
  await tab(page, 'Review').click();
  await expect(code(page).getByRole('article')).toBeVisible();
  await expectAccessible(page, 'an added file');
  await page.keyboard.press('j');
  await expect(code(page).getByRole('article', { name: 'Swallowed' })).toBeVisible();
  await expectAccessible(page, 'a unified diff');
  await page.getByRole('radio', { name: 'Split' }).click();
  await page.getByRole('radio', { name: 'Files' }).click();
  await expect(code(page).getByRole('article')).toBeVisible();
  await expectAccessible(page, 'a split diff beside the files');
  await page.keyboard.press('d');
  await checkDialog(page, 'dismissing');
  await page.keyboard.press('w');
  await checkDialog(page, 'writing a finding');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('or');
  await checkDialog(page, 'the palette');
  for (const key of ['v', 't', 'b', 'x']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Group by' }).click();
  await expectAccessible(page, 'selected findings by file, under a menu');
  await page.keyboard.press('Escape');
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds no violation on any screen in the ${colorScheme} theme`, async ({ page, host, repository }) => {
    repository.write(MIXED_FINDINGS);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.goto(await host.start());
    await expect(heading(page, 'Recent')).toBeVisible();
    await expectAccessible(page, 'Start');
    await page.getByRole('button', { name: 'Open a repository' }).click();
    const folder = page.getByRole('button', { name: 'shop Repository' });
    await expect(folder).toBeVisible();
    await expectAccessible(page, 'the folder browser');
    await folder.click();

    await expect(heading(page, 'Ready to review')).toBeVisible();
    await openScopePicker(page, 'Commit');
    await checkDialog(page, 'the scope picker, before any run');
    await runButton(page).click();
    await expect(gate(page, 'Defects')).toBeVisible();
    await expectAccessible(page, 'Overview');
    await checkReview(page);

    await tab(page, 'History').click();
    await expect(heading(page, 'main')).toBeVisible();
    await expectAccessible(page, 'History');
    await page.keyboard.press('?');
    await checkDialog(page, 'the shortcuts');
    await reviewCommit(page, 'no-such-ref');
    await expect(heading(page, 'Could not review')).toBeVisible();
    await expectAccessible(page, 'a failed run');
  });
}
