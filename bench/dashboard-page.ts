import type { Page } from '@playwright/test';

/** Runs in the page. Resolves with the time at which the first frame that shows `text` in `selector` was painted. */
async function paintedWith({ selector, text }: { selector: string; text: string }): Promise<number> {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector)?.textContent.includes(text));
  // A task that is queued in a frame's callback runs once that frame is drawn.
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now();
}

export const SELECTED_CARD = '.code-view[data-shown]:has(.view-line) .card[data-selected="true"]';

/** From the start of the navigation. */
export async function timeOpening(page: Page, address: string): Promise<number> {
  await page.goto(address, { waitUntil: 'commit' });
  return page.evaluate(paintedWith, { selector: SELECTED_CARD, text: 'S2-01' });
}

/** From the key's own time stamp to the frame that shows its effect. */
export async function timeKey(page: Page, key: string, selector: string, text: string): Promise<number> {
  const pressed = await page.evaluateHandle(() => {
    const press = { at: Number.NaN };
    addEventListener('keydown', ({ timeStamp }) => (press.at = timeStamp), { capture: true, once: true });
    return press;
  });
  const painted = page.evaluate(paintedWith, { selector, text });
  await page.keyboard.press(key);
  return (await painted) - (await pressed.jsonValue()).at;
}

export interface Memory {
  megabytes: number;
  nodes: number;
  listeners: number;
}

/** After a garbage collection. */
export async function memoryOf(page: Page): Promise<Memory> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return { megabytes: usedSize / 2 ** 20, nodes, listeners: jsEventListeners };
}
