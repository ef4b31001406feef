import type { Rectangle } from 'electron';
import { expect, test } from 'vitest';
import { fitBounds } from './placement.ts';

const box = (x: number, y: number, width: number, height: number): Rectangle => ({ x, y, width, height });
const LAPTOP = box(0, 25, 1280, 775);
const LEFT = box(-2560, 0, 2560, 1440);

test.each([
  ['a first window fits a small display', undefined, [LAPTOP], LAPTOP],
  ['one on a second display stays', box(-2000, 90, 1500, 900), [LAPTOP, LEFT], box(-2000, 90, 1500, 900)],
  ['one whose display is gone is centred', box(-2000, 90, 1000, 675), [LAPTOP], box(140, 75, 1000, 675)],
  ['one that is too large shrinks', box(-2000, 90, 2400, 1300), [LAPTOP], LAPTOP],
  ['a title bar above the screen comes down', box(50, -300, 1000, 700), [LAPTOP], box(50, 25, 1000, 700)],
  ['one across two goes to the larger part', box(-900, 90, 1000, 700), [LAPTOP, LEFT], box(-1000, 90, 1000, 700)],
  ['a tiny one grows', box(1200, 700, 10, 10), [LAPTOP], box(320, 200, 960, 600)],
])('%s', (_title, saved, areas, expected) => {
  expect(fitBounds(saved, areas, LAPTOP)).toEqual(expected);
});
