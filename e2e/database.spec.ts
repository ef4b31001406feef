import { expect } from '@playwright/test';
import { test } from './support/test.ts';
import { detail, openAndRun } from './support/window.ts';

test('a migration’s fix is shown as SQL, and can be copied', async ({ page, context, host, repository }) => {
  repository.commit({
    'migrations/001_orders.sql': 'create table orders (id bigint primary key, quantity int);\n',
    '.gatehouse/config.yml': 'rules:\n  data/irreversible-migration: "off"\n',
  });
  repository.write({
    'migrations/002_check.sql': 'alter table orders add constraint positive check (quantity > 0);\n',
  });
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openAndRun(page, await host.start(repository.path));
  await page.keyboard.press('2');
  await expect(detail(page).getByRole('figure')).toContainText('check (quantity > 0) not valid;');
  await detail(page).getByRole('button', { name: 'Copy the fix' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /not valid;\n\n--.*\n.*validate constraint positive;$/,
  );
});
