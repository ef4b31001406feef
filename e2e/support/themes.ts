import type { Page } from '@playwright/test';
import { expectAccessible } from './axe.ts';

/** Leaves the page in the light theme. */
export async function expectAccessibleInBothThemes(page: Page, state: string): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectAccessible(page, `${state}, ${colorScheme}`);
  }
}
