import { readFileSync, writeFileSync } from 'node:fs';
import type { Rectangle } from 'electron';
import { z } from 'zod';
import { messageOf } from '#core/model/errors.ts';

const DEFAULT_SIZE = { width: 1440, height: 900 };
export const LEAST_SIZE = { width: 960, height: 600 };

const placementSchema = z.object({
  /** As the window was before it was maximised. */
  bounds: z.object({ x: z.int32(), y: z.int32(), width: z.int32().positive(), height: z.int32().positive() }),
  isMaximized: z.boolean(),
});

export type Placement = z.infer<typeof placementSchema>;

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/**
 * Where a window opens: wholly inside the work area that showed most of it, or in the middle of the primary one
 * where its display is gone.
 */
export function fitBounds(saved: Rectangle | undefined, areas: readonly Rectangle[], primary: Rectangle): Rectangle {
  const [shownOn] = saved
    ? areas.filter((area) => overlap(saved, area) > 0).sort((a, b) => overlap(saved, b) - overlap(saved, a))
    : [];
  const area = shownOn ?? primary;
  const size = saved ?? DEFAULT_SIZE;
  const width = Math.min(Math.max(size.width, LEAST_SIZE.width), area.width);
  const height = Math.min(Math.max(size.height, LEAST_SIZE.height), area.height);
  const centre = { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2 };
  const { x, y } = shownOn && saved ? saved : centre;
  return {
    x: Math.round(clamp(x, area.x, area.x + area.width - width)),
    y: Math.round(clamp(y, area.y, area.y + area.height - height)),
    width,
    height,
  };
}

/** Null where the file is missing or damaged. */
export function readPlacement(file: string): Placement | null {
  try {
    return placementSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return null;
  }
}

/** A full disk must not keep the window from closing. */
export function writePlacement(file: string, placement: Placement): void {
  try {
    writeFileSync(file, JSON.stringify(placement));
  } catch (error) {
    console.error(`The window’s place was not saved: ${messageOf(error)}`);
  }
}
