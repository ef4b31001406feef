import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { labelOf } from '#core/model/finding.ts';
import { columns } from '#core/reports/terminal.ts';
import { Host } from '../e2e/support/host.ts';
import { chromiumOptions } from '../scripts/chromium.js';
import { memoryOf, SELECTED_CARD, timeKey, timeOpening } from './dashboard-page.ts';
import { storeChange, type StoredChange } from './dashboard-run.ts';
import type { Settings } from './measure.ts';

const SIZES = [2000, 20];
const MOVES = 25;
const DECISIONS = 5;
const SWITCHES = 500;
const SWITCHES_PER_READING = 100;
/** A person's pace. It lets the work that follows a key finish, as it would between their keys. */
const PAUSE_MS = 250;

const MEASURES = {
  opening: 'first diff painted, from opening',
  sameFile: 'next finding in the same file',
  otherFile: 'next finding in another file',
  decision: 'a decision shown in the gates',
};

type Samples = Record<keyof typeof MEASURES, number[]>;

/** A new host and a new browser profile each time, so that nothing is warm. */
async function inWindow(
  browser: Browser,
  change: StoredChange,
  work: (page: Page, opening: number) => Promise<void>,
): Promise<void> {
  const host = new Host(change.folder);
  const address = `${await host.start(change.repository)}#/review?repo=${encodeURIComponent(change.repository)}`;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await work(page, await timeOpening(page, address));
  } finally {
    await page.close();
    await host.stop();
  }
}

function shownPath(page: Page): Promise<string | null> {
  return page.locator('.code-view').getAttribute('data-shown');
}

async function move(page: Page, samples: Samples): Promise<void> {
  for (let number = 2; number <= MOVES + 1; number++) {
    await page.waitForTimeout(PAUSE_MS);
    const before = await shownPath(page);
    const took = await timeKey(page, 'j', SELECTED_CARD, labelOf('S2', number));
    samples[(await shownPath(page)) === before ? 'sameFile' : 'otherFile'].push(took);
  }
}

/** Each is undone again, so that every round meets the same run. */
async function decide(page: Page, samples: Samples): Promise<void> {
  const blocking = Number(/\d+/.exec(await page.locator('.gate-chip').first().innerText())?.[0]);
  for (let made = 1; made <= DECISIONS; made++) {
    await page.keyboard.press('d');
    await page.waitForTimeout(2 * PAUSE_MS);
    samples.decision.push(await timeKey(page, 'Enter', '.gate-chip', `· ${blocking - made}`));
    await page.waitForTimeout(PAUSE_MS);
  }
  for (let left = DECISIONS - 1; left >= 0; left--) await timeKey(page, 'u', '.gate-chip', `· ${blocking - left}`);
}

async function printMemory(page: Page): Promise<void> {
  const rows = [['file switches', 'JS heap', 'DOM nodes', 'listeners']];
  // The first hundred fill what is meant to fill: compiled code, and the contents kept for going back.
  for (let switches = 1; switches <= SWITCHES + SWITCHES_PER_READING; switches++) {
    const left = await shownPath(page);
    await page.keyboard.press('n');
    await page.locator(`.code-view[data-shown]:not([data-shown="${left}"])`).waitFor();
    if (switches % SWITCHES_PER_READING !== 0) continue;
    const { megabytes, nodes, listeners } = await memoryOf(page);
    rows.push([`${switches}`, `${megabytes.toFixed(1)} MB`, `${nodes}`, `${listeners}`]);
  }
  console.log(`${columns(rows, '  ').join('\n')}\n`);
}

function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN;
}

function printTimes(results: readonly { change: StoredChange; samples: Samples }[]): void {
  const rows = (Object.keys(MEASURES) as (keyof Samples)[]).map((measure) => {
    const [large = [], small = []] = results.map(({ samples }) => samples[measure]);
    const times = [quantile(large, 0.5), quantile(large, 0.9), quantile(small, 0.5)].map((ms) => `${ms.toFixed(0)} ms`);
    return [MEASURES[measure], ...times, `${(quantile(large, 0.5) / quantile(small, 0.5)).toFixed(2)}×`];
  });
  const [large, small] = results.map(({ change }) => change.name);
  console.log(`${columns([['', `${large}`, '90th percentile', `${small}`, 'ratio'], ...rows], '  ').join('\n')}\n`);
}

/** The window on a very large run. Its peer is the same window on a small one. */
export async function dashboard({ scratch, rounds }: Settings): Promise<void> {
  console.log('The dashboard in Chromium at 1440×900, from a key to the frame that shows its effect:');
  const results = SIZES.map((size): { change: StoredChange; samples: Samples } => ({
    change: storeChange(join(scratch, `dashboard-${size}`), size),
    samples: { opening: [], sameFile: [], otherFile: [], decision: [] },
  }));
  const browser = await chromium.launch(chromiumOptions());
  try {
    for (let round = 0; round < rounds; round++) {
      for (const { change, samples } of results) {
        await inWindow(browser, change, async (page, opening) => {
          samples.opening.push(opening);
          await move(page, samples);
          await decide(page, samples);
        });
      }
    }
    printTimes(results);
    if (results[0]) await inWindow(browser, results[0].change, printMemory);
  } finally {
    await browser.close();
  }
}
