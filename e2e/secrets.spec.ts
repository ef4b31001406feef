import { expect, type Page } from '@playwright/test';
import { randomText } from '#testing/secrets.ts';
import { expectAccessible } from './support/axe.ts';
import { test } from './support/test.ts';
import { gate, heading, openAndRun, tab } from './support/window.ts';

const doubtful = () => `${randomText(16)}test${randomText(16)}`;
const candidate = (page: Page) => page.getByRole('region', { name: 'Candidate' });
const queued = (page: Page, place: string) =>
  page.getByRole('list', { name: 'Secret candidates' }).getByRole('button', { name: place });

async function rule(page: Page, key: string) {
  await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('verdicts move the gate, follow their values, and lapse for a new value', async ({ page, host, repository }) => {
  const [database, mail] = [doubtful(), doubtful()];
  const config = (above: string, password: string) => ({
    'app.yml': `${above}db_password: ${password}\nmail_password: ${mail}\n`,
  });
  repository.write(config('', database));
  await openAndRun(page, await host.start(repository.path));
  await expect(gate(page, 'Security')).toContainText('Waiting · 2');

  await gate(page, 'Security').click();
  await expect(candidate(page)).toContainText('db_password');
  await expect(page.locator('body')).not.toContainText(database.slice(0, 8));
  await rule(page, 'c');
  await expect(gate(page, 'Security')).toContainText('Waiting · 1');
  await expect(queued(page, 'app.yml:2')).toHaveAttribute('aria-current', 'true');
  await rule(page, 'f');
  await expect(gate(page, 'Security')).toContainText('Fail · 1');
  await expect(tab(page, 'Review')).toContainText('1');

  repository.write(config('name: shop\nregion: north\nreplicas: 2\n', database));
  await page.keyboard.press('r');
  await tab(page, 'Secrets').click();
  await expect(queued(page, 'app.yml:4')).toHaveAccessibleName(/^Clean.*By an analyst$/);
  await expect(queued(page, 'app.yml:5')).toHaveAccessibleName(/^Found.*By an analyst$/);

  repository.write(config('', doubtful()));
  await page.keyboard.press('r');
  await tab(page, 'Secrets').click();
  await expect(queued(page, 'app.yml:1')).toHaveAccessibleName(/^Undecided/);
  await expect(queued(page, 'app.yml:2')).toHaveAccessibleName(/^Found/);
});

test('thirty candidates take two keys each', async ({ page, host, repository }) => {
  repository.write({
    '.env': Array.from({ length: 30 }, (_, index) => `SERVICE_${index}_TOKEN=${doubtful()}\n`).join(''),
  });
  await openAndRun(page, await host.start(repository.path));
  await expect(gate(page, 'Security')).toContainText('Waiting · 30');
  await page.keyboard.press('3');
  await expect(candidate(page)).toBeVisible();
  for (let left = 30; left > 0; left--) await rule(page, 'c');
  await expect(gate(page, 'Security')).toContainText('Pass');

  await page.keyboard.press('w');
  await expect(gate(page, 'Security')).toContainText('Waiting · 1');
});

test('the screen is accessible in both themes, and says when the scan did not run', async ({
  page,
  host,
  repository,
}) => {
  repository.write({ 'src/pay.ts': `export const apiKey = '${randomText(32)}';\n` });
  await openAndRun(page, await host.start(repository.path));
  await tab(page, 'Secrets').click();
  await expect(candidate(page)).toContainText('Found');
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectAccessible(page, `Secrets, ${colorScheme}`);
  }

  repository.write({ '.gatehouse/config.yml': 'analyzers:\n  secrets: off\n' });
  await page.keyboard.press('r');
  await tab(page, 'Secrets').click();
  await expect(heading(page, 'The secret scan did not cover this change')).toBeVisible();
});
