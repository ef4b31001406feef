import type { Sequence } from './align.ts';

/** A run of changed lines. `end` is not included. */
interface Block {
  start: number;
  end: number;
}

const MAX_SLIDE = 100;

/**
 * A changed block whose edges repeat fits in several places. This picks the one a reader expects, so that a new
 * function is added whole and does not seem to touch its neighbour.
 */
export function slideBlocks(side: Sequence, other: Sequence): void {
  const facing = changedGaps(other);
  let kept = 0;
  for (let line = 0; line < side.codes.length;) {
    if (!side.changed[line]) {
      line++;
      kept++;
      continue;
    }
    const block = { start: line, end: line };
    absorbNeighbours(side, block);
    kept += joinReachable(side, block);
    const rise = bestRise(side, block, (distance) => facing.has(kept - distance));
    line = block.end;
    for (let step = 0; step < rise; step++) moveUp(side, block);
  }
}

/** The places that hold changes, each known by the number of unchanged lines above it. */
function changedGaps({ changed }: Sequence): Set<number> {
  const gaps = new Set<number>();
  let kept = 0;
  for (const isChanged of changed) {
    if (isChanged) gaps.add(kept);
    else kept++;
  }
  return gaps;
}

/** Merges the block with those it can slide to, and leaves it at its lowest place. Returns how far it sank. */
function joinReachable(side: Sequence, block: Block): number {
  let sunk = 0;
  for (; sunk > -MAX_SLIDE && canRise(side, block, 0); sunk--) {
    moveUp(side, block);
    absorbNeighbours(side, block);
  }
  for (; side.codes[block.start] === side.codes[block.end]; sunk++) {
    side.changed[block.start++] = 0;
    side.changed[block.end++] = 1;
    absorbNeighbours(side, block);
  }
  return sunk;
}

function absorbNeighbours({ changed }: Sequence, block: Block): void {
  while (changed[block.start - 1]) block.start--;
  while (changed[block.end]) block.end++;
}

function canRise({ codes, changed }: Sequence, { start, end }: Block, risen: number): boolean {
  const above = start - risen - 1;
  return changed[above] === 0 && codes[above] === codes[end - risen - 1];
}

function moveUp({ changed }: Sequence, block: Block): void {
  changed[--block.start] = 1;
  changed[--block.end] = 0;
}

/** Opposite a change on the other side if it can be, which makes one edit of two. Else at the cleanest cut. */
function bestRise(side: Sequence, block: Block, facesChange: (rise: number) => boolean): number {
  let best = { rise: 0, cost: Infinity };
  for (let rise = 0; rise <= MAX_SLIDE; rise++) {
    if (facesChange(rise)) return rise;
    const cost = cutCost(side.lines, block.start - rise) + cutCost(side.lines, block.end - rise);
    if (cost < best.cost) best = { rise, cost };
    if (!canRise(side, block, rise)) break;
  }
  return best.rise;
}

/** A cut above this line is best where the code that follows is least indented, and after a blank line. */
function cutCost(lines: string[], line: number): number {
  if (line === 0) return 0;
  const next = lines.slice(line, line + 3).find((text) => text.trim() !== '') ?? '';
  const indent = next.length - next.trimStart().length;
  const closes = /^\s*(?:[)\]}]|<\/|end\b)/.test(next);
  const isBlank = (at: number): boolean => (lines[at] ?? '').trim() === '';
  if (isBlank(line - 1)) return indent * 4;
  return indent * 4 + (closes ? 6 : 0) + (isBlank(line) ? 1 : 3);
}
