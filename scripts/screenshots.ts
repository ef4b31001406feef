// Makes the README's screenshots from the sample repository, on the last build.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { Host, PROJECT_ROOT } from '../e2e/support/host.ts';
import { code, gate, runButton, tab } from '../e2e/support/window.ts';
import { chromiumOptions } from './chromium.js';

/** The first run starts Postgres. */
const TIMEOUT_MS = 180_000;

/** Monaco colours its text a moment after it shows it. */
const SETTLING_MS = 1500;

interface Mend {
  subject: string;
  edits: [file: string, flawed: string, mended: string][];
}

/** The author's answers to the review, which give History something to show. */
const MENDS: Mend[] = [
  {
    subject: 'Pass the customer as a parameter',
    edits: [
      ['src/billing/queries.ts', "'%${customer}%'", '$2'],
      [
        'src/billing/queries.ts',
        '${filter} LIMIT 50`;\n  const { rows } = await db.query(sql, [accountId',
        '${filter} LIMIT 50`;\n  const { rows } = await db.query(sql, [accountId, `%${customer}%`',
      ],
    ],
  },
  {
    subject: 'Build the index in a later release',
    edits: [
      [
        'migrations/002_reminders.sql',
        '\nCREATE INDEX invoices_overdue ON invoices (due_at) WHERE paid_at IS NULL;\n',
        '',
      ],
    ],
  },
  {
    subject: 'Wait for the reminder to be sent',
    edits: [['src/billing/reminders.ts', '  sendMail(', '  await sendMail(']],
  },
];

async function capture(page: Page, name: string, folder: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING_MS);
  if ((await page.locator('body').innerText()).includes(folder))
    throw new Error(`${name} would show a path of this machine.`);
  const path = join(PROJECT_ROOT, 'docs', `${name}.png`);
  await page.screenshot({ path });
  console.log(path);
}

function routeValue(page: Page, name: string): string {
  return new URLSearchParams(page.url().replace(/^.*\?/, '')).get(name) ?? '';
}

async function mendAndRun(page: Page, { subject, edits }: Mend): Promise<void> {
  const [root, run] = [routeValue(page, 'repo'), routeValue(page, 'run')];
  for (const [file, flawed, mended] of edits) {
    const text = readFileSync(join(root, file), 'utf8');
    if (!text.includes(flawed)) throw new Error(`The sample’s ${file} no longer has ${flawed}`);
    writeFileSync(join(root, file), text.split(flawed).join(mended));
  }
  execFileSync('git', ['commit', '--quiet', '--all', '--no-verify', `--message=${subject}`], { cwd: root });
  await runButton(page).click();
  await page.waitForURL(({ hash }) => !hash.includes(run));
}

async function tour(page: Page, folder: string): Promise<void> {
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await gate(page, 'Defects').waitFor();
  await capture(page, 'screenshot-overview', folder);

  await tab(page, 'Review').click();
  await code(page).getByRole('article', { name: 'SQL injection' }).waitFor();
  await capture(page, 'screenshot-review', folder);

  await tab(page, 'Overview').click();
  for (const mend of MENDS) await mendAndRun(page, mend);
  await page.emulateMedia({ colorScheme: 'dark' });
  await tab(page, 'History').click();
  const firstBar = page.getByRole('figure').getByRole('button').first();
  await firstBar.click({ modifiers: ['Shift'] });
  await page.getByRole('radio', { name: /^Fixed [3-9]/ }).waitFor();
  await firstBar.blur();
  await capture(page, 'screenshot-history', folder);
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-screenshots-')));
const host = new Host(folder);
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme: 'light', locale: 'en-GB' });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.goto(await host.start());
  await tour(page, folder);
} finally {
  await Promise.all([browser.close(), host.stop()]);
  rmSync(folder, { recursive: true, force: true });
}
