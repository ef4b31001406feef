import { expect, type Page } from '@playwright/test';
import type { TestRepository } from '#testing/repository.ts';
import { SWALLOWED_EXCEPTION } from './changes.ts';
import { code, detail, gate, heading, runButton, tab } from './window.ts';

/** A host of either kind, on one repository and one database. */
interface Launcher {
  open: () => Promise<Page>;
  quit: () => Promise<void>;
}

const NOTE = 'The store retries by itself';

async function expectMarkBeside(page: Page, text: string): Promise<void> {
  const mark = code(page).locator('.gutter-mark');
  const line = code(page).locator('.view-line', { hasText: text });
  await expect(mark).toBeVisible();
  await expect(async () => expect((await mark.boundingBox())?.y).toBe((await line.boundingBox())?.y)).toPass();
}

async function findAndDismiss(page: Page): Promise<void> {
  await expect(heading(page, 'Ready to review shop')).toBeVisible();
  await runButton(page).click();
  await expect(heading(page, '1 finding holds this change')).toBeVisible();
  await expect(gate(page, 'Defects')).toContainText('Fail');

  await gate(page, 'Defects').click();
  await expectMarkBeside(page, 'catch');
  await code(page)
    .getByRole('article', { name: 'Swallowed exception' })
    .getByRole('button', { name: 'Dismiss' })
    .click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'Accepted risk' }).check();
  await dialog.getByRole('textbox', { name: 'Note' }).fill(NOTE);
  await dialog.getByRole('button', { name: 'Dismiss' }).click();
  await expect(gate(page, 'Defects')).toContainText('Pass');
}

async function expectEverythingKept(page: Page): Promise<void> {
  await expect(heading(page, 'The automatic gates pass')).toBeVisible();
  await expect(page.getByText('This is the last stored run')).toBeVisible();
  await expect(gate(page, 'Defects')).toContainText('Pass');

  await tab(page, 'Review').click();
  await expectMarkBeside(page, 'catch');
  await expect(detail(page)).toContainText('Dismissed by Test Reviewer');
  await expect(detail(page)).toContainText(`Accepted risk: ${NOTE}`);

  await tab(page, 'History').click();
  await expect(page.getByRole('list', { name: 'Runs' }).getByRole('button')).toHaveText([/^Pass/]);
}

/** Runs a review, dismisses its finding, sees the gate pass, restarts the host and finds it all still there. */
export async function reviewAcrossRestart(repository: TestRepository, launcher: Launcher): Promise<void> {
  repository.write(SWALLOWED_EXCEPTION);
  await findAndDismiss(await launcher.open());
  await launcher.quit();
  // What reopens must come from the history, and not from the work tree.
  repository.git('restore', '.');
  await expectEverythingKept(await launcher.open());
}
