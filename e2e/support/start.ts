import type { Page } from '@playwright/test';

export async function showStartScreen(page: Page): Promise<void> {
  await page.getByTitle('Switch repository').click();
  await page.getByRole('menuitem', { name: 'Start screen' }).click();
}
