import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { test } from './support/test.ts';
import { openAndRun } from './support/window.ts';

test('Export writes the bundle to a typed folder, and says why it refuses one', async ({
  page,
  host,
  folder,
  repository,
}) => {
  repository.write({
    'README.md': 'A shop.\n',
    'src/save.js': 'export function save() {\n  try {\n    write();\n  } catch {}\n}\n',
  });
  await openAndRun(page, await host.start(repository.path));
  await page.getByRole('button', { name: 'Export…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export the evidence bundle' });
  await dialog.getByRole('textbox', { name: 'Folder' }).fill('README.md');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('README.md is a file');
  await expectAccessible(page, 'the export dialog');

  await dialog.getByRole('textbox', { name: 'Folder' }).fill('../review');
  await page.keyboard.press('Enter');
  await expect(page.getByText(`Exported to ${join(folder, 'review')}`)).toBeVisible();
  await expect(dialog).toBeHidden();
  expect(readFileSync(join(folder, 'review', 'code-analyst', 'findings.md'), 'utf8')).toContain('file: src/save.js:4');
});
