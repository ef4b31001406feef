import type { Edit } from '../model/file.ts';
import { diffTexts } from './edits.ts';
import type { Hunk } from './hunk.ts';

/** A line is shared by every version that has it, so what a later hunk reveals also fills in the first version. */
interface Line {
  text: string | null;
}

/**
 * What the hunks of successive patches show of a file that is not at hand, with blank lines for the rest.
 * Null where one patch contradicts the one before it.
 */
export function sketchFile(steps: Hunk[][]): { before: string; after: string; edits: Edit[] } | null {
  const first: Line[] = [];
  let current: Line[] = [];
  for (const hunks of steps) {
    const last = hunks.at(-1);
    while (last && current.length < last.oldOffset + last.oldLines.length) {
      const line = { text: null };
      first.push(line);
      current.push(line);
    }
    if (!hunks.every((hunk) => reveal(current, hunk))) return null;
    current = replace(current, hunks);
  }
  return {
    before: render(first, () => '\n'),
    after: render(current, () => '\n'),
    edits: diffTexts(renderDistinct(first), renderDistinct(current)),
  };
}

function reveal(lines: Line[], { oldOffset, oldLines }: Hunk): boolean {
  return lines
    .slice(oldOffset, oldOffset + oldLines.length)
    .every((line, index) => (line.text ??= oldLines[index] ?? null) === oldLines[index]);
}

function replace(lines: Line[], hunks: Hunk[]): Line[] {
  const parts: Line[][] = [];
  let done = 0;
  for (const { oldOffset, oldLines, newLines } of hunks) {
    parts.push(
      lines.slice(done, oldOffset),
      newLines.map((text) => ({ text })),
    );
    done = oldOffset + oldLines.length;
  }
  return [...parts, lines.slice(done)].flat();
}

function render(lines: Line[], unknown: () => string): string {
  return lines.map(({ text }) => text ?? unknown()).join('');
}

/** Unknown lines are numbered, so that the diff cannot pair one with a blank line that the patch adds. */
function renderDistinct(lines: Line[]): string {
  let number = 0;
  return render(lines, () => `\0${number++}\n`);
}
