import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { ACTOR, script, writePlugin } from '#testing/plugins.ts';
import { expectAccessible } from './support/axe.ts';
import { test } from './support/test.ts';
import { gate, heading, openAndRun, runButton, tab } from './support/window.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const entry = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Evidence' }).getByRole('link', { name });
const probe = (page: Page) => page.getByRole('region', { name: 'Probe', exact: true });

test('the Evidence screen has the plan, each probe’s output as text, and a grid of files', async ({
  page,
  host,
  folder,
  repository,
}) => {
  const result = {
    protocolVersion: 0,
    analyzerId: 'licences',
    status: 'failed',
    check: {
      summary: 'One licence is unknown.',
      findings: [
        { severity: 'low', rule_id: 'unknown-licence', file: 'notes/000.txt', line: 1, message: 'No licence.' },
      ],
    },
    metrics: { packages: 42 },
    artifacts: [{ id: 'report', kind: 'html', inline: MARKUP }],
  };
  const analyzers = join(folder, 'data', 'analyzers');
  writePlugin(join(analyzers, 'licences.cjs'), script(`reply(${JSON.stringify(result)});`), { protocol: 'json' });
  writePlugin(join(analyzers, 'crash.mjs'), ACTOR, { files: ['000.txt'] });
  repository.write(
    Object.fromEntries(
      Array.from({ length: 400 }, (_, at) => [`notes/${String(at).padStart(3, '0')}.txt`, `note ${at}\n`]),
    ),
  );
  await openAndRun(page, await host.start(repository.path));

  await tab(page, 'Evidence').click();
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('1 probe leaves its gates incomplete.');
  await expectAccessible(page, 'the plan');

  await entry(page, 'licences').click();
  await expect(probe(page).getByRole('row', { name: 'packages 42' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Artifact report' })).toContainText(MARKUP);
  await expect(probe(page).locator('img')).toHaveCount(0);
  await expectAccessible(page, 'a probe');
  await entry(page, 'Plan').click();
  await expect(entry(page, 'Plan')).toHaveAttribute('aria-current', 'true');
  await page.keyboard.press('j');
  await page.reload();
  await expect(probe(page)).toContainText('Exited with status 1');
  await expect(probe(page)).toContainText('The actor fell over.');

  await entry(page, 'Files by analyzer').click();
  const first = page.getByRole('row', { name: '000.txt' });
  await expect(first).toContainText('Failed');
  await expect(page.getByRole('row', { name: '001.txt' })).not.toContainText('Failed');
  expect(await page.getByRole('row').count()).toBeLessThan(60);
  await expectAccessible(page, 'the grid');
  await first.hover();
  await page.mouse.wheel(0, 20_000);
  await page.getByRole('row', { name: '399.txt' }).getByRole('link', { name: 'Ran' }).last().click();
  await expect(heading(page, 'licences')).toBeVisible();
});

test('the trust prompt shows what would run, and an edit brings it back', async ({ page, host, repository }) => {
  const install = (body: string) =>
    writePlugin(join(repository.path, '.gatehouse', 'analyzers', 'own.cjs'), script(body));
  const prompt = page.getByRole('button', { name: 'Read and trust' });
  const dialog = page.getByRole('dialog');
  install(`reply({ findings: [], note: '${MARKUP}' });`);
  await openAndRun(page, await host.start(repository.path));
  await expect(gate(page, 'Defects')).toContainText('Incomplete');

  await prompt.click();
  await expect(dialog).toContainText(MARKUP);
  await expectAccessible(page, 'the trust prompt');
  await dialog.getByRole('button', { name: 'Trust and run again' }).click();
  await expect(gate(page, 'Defects')).toContainText('Pass');
  await expect(prompt).toBeHidden();

  install('reply({ findings: [], second: true });');
  await runButton(page).click();
  await prompt.click();
  // Only what the dialog shows is trusted, not what the file has become since.
  install('reply({ findings: [], third: true });');
  await expect(dialog).toContainText('second: true');
  await dialog.getByRole('button', { name: 'Trust and run again' }).click();
  await expect(dialog).toBeHidden();
  await prompt.click();
  await expect(dialog).toContainText('third: true');
});
