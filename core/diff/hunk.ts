import { InputError } from '../model/errors.ts';

/** A hunk's two sides. Each line has its line end, unless it ends a file that has none. */
export interface Hunk {
  /** Numbers of lines above the hunk. */
  oldOffset: number;
  newOffset: number;
  oldLines: string[];
  newLines: string[];
  /** Context above the changes and none below means that the file ends here. */
  endsFile: boolean;
}

/** A patch's lines, and the index of the next one to read. */
export interface Cursor {
  lines: string[];
  at: number;
}

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function peek({ lines, at }: Cursor, ahead = 0): string {
  return lines[at + ahead] ?? '';
}

export function malformed(cursor: Cursor, problem: string): InputError {
  const line = Math.min(cursor.at + 1, cursor.lines.length);
  return new InputError(
    `The patch is malformed at line ${line}: ${problem}. Create it again with \`git diff\` or \`diff -u\`, and do not edit it.`,
  );
}

export function readHunk(cursor: Cursor): Hunk {
  const header = HEADER.exec(peek(cursor));
  if (!header) throw malformed(cursor, 'a hunk header should look like "@@ -1,2 +1,3 @@"');
  const oldCount = Number(header[2] ?? 1);
  const newCount = Number(header[4] ?? 1);
  const hunk: Hunk = {
    oldOffset: offsetOf(Number(header[1]), oldCount),
    newOffset: offsetOf(Number(header[3]), newCount),
    oldLines: [],
    newLines: [],
    endsFile: false,
  };
  cursor.at++;
  const startsWithContext = markOf(cursor) === ' ';
  while (hunk.oldLines.length < oldCount || hunk.newLines.length < newCount) {
    hunk.endsFile = readLine(cursor, hunk) !== ' ' && startsWithContext;
    if (hunk.oldLines.length > oldCount || hunk.newLines.length > newCount) {
      throw malformed(cursor, 'the hunk does not have the number of lines that its header gives');
    }
  }
  return hunk;
}

/** An empty side gives the line above it, and any other side its own first line. */
function offsetOf(start: number, count: number): number {
  return count === 0 ? start : Math.max(start - 1, 0);
}

/** Editors and mail clients strip the space from an empty context line. */
function markOf(cursor: Cursor): string {
  return peek(cursor).charAt(0) || ' ';
}

function readLine(cursor: Cursor, hunk: Hunk): string {
  if (cursor.at >= cursor.lines.length) throw malformed(cursor, 'it is cut off in the middle of a hunk');
  const mark = markOf(cursor);
  if (!' +-'.includes(mark)) throw malformed(cursor, 'the hunk has fewer lines than its header gives');
  const isUnterminated = /^\\\s/.test(peek(cursor, 1));
  const text = peek(cursor).slice(1) + (isUnterminated ? '' : '\n');
  if (mark !== '+') append(hunk.oldLines, hunk.oldOffset, text);
  if (mark !== '-') append(hunk.newLines, hunk.newOffset, text);
  cursor.at += isUnterminated ? 2 : 1;
  return mark;
}

/** Decoded files have no BOM, so their first line must not have one here. */
function append(lines: string[], offset: number, text: string): void {
  lines.push(offset + lines.length === 0 ? text.replace(/^\uFEFF/, '') : text);
}
