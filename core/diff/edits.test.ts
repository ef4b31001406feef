import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Edit } from '../model/file.ts';
import { addedRanges, diffTexts, mapLine } from './edits.ts';

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const addedBy = (edits: Edit[]) => edits.reduce((total, edit) => total + edit.newLines, 0);

function replay(before: string, after: string, edits: Edit[]) {
  const [old, now] = [linesOf(before), linesOf(after)];
  let done = 0;
  const parts = edits.map(({ oldStart, oldLines, newStart, newLines }) => {
    const part = [...old.slice(done, oldStart - 1), ...now.slice(newStart - 1, newStart - 1 + newLines)];
    done = oldStart - 1 + oldLines;
    return part.join('');
  });
  return parts.join('') + old.slice(done).join('');
}

function longestCommon(old: string[], now: string[]) {
  let row = Array.from({ length: now.length + 1 }, () => 0);
  for (const line of old) {
    const next = [0];
    now.forEach((other, at) => next.push(line === other ? row[at]! + 1 : Math.max(row[at + 1]!, next[at]!)));
    row = next;
  }
  return row.at(-1)!;
}

test('edits are the fewest that turn one text into the other, and kept lines map to their equals', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', '  c', '}', ''), { maxLength: 40, size: 'max' })
    .map((lines) => lines.join('\n'));
  const property = fc.property(text, text, (before, after) => {
    const edits = diffTexts(before, after);
    const [old, now] = [linesOf(before), linesOf(after)];
    expect(replay(before, after, edits)).toBe(after);
    expect(addedBy(edits)).toBe(now.length - longestCommon(old, now));
    const kept = old.flatMap((line, index) =>
      mapLine(edits, index + 1) ? [[line, now[mapLine(edits, index + 1)! - 1]]] : [],
    );
    expect(kept.filter(([line, mapped]) => line === mapped)).toHaveLength(longestCommon(old, now));
  });
  fc.assert(property, { seed: 11, numRuns: 1500 });
});

test('an empty side starts at the line that follows the edit', () => {
  expect(diffTexts('a\nb\n', 'a\nx\nb\n')).toEqual([{ oldStart: 2, oldLines: 0, newStart: 2, newLines: 1 }]);
  expect(diffTexts('a\nx\nb\n', 'a\nb\n')).toEqual([{ oldStart: 2, oldLines: 1, newStart: 2, newLines: 0 }]);
});

test('a new function is added whole, with its own comment and closing brace', () => {
  const block = (name: string) => `/**\n * ${name}\n */\nfunction ${name}() {\n  run();\n}\n\n`;
  const edits = diffTexts(block('one') + block('three'), block('one') + block('two') + block('three'));
  expect(addedRanges(edits)).toEqual([{ start: 8, end: 14 }]);
});

test.each([
  [
    'unique lines, of which every tenth moved',
    (line: number) => line,
    (line: number) => (line % 10 ? line : 49_990 - line),
  ],
  ['three lines that repeat', (line: number) => line % 3, (line: number) => (line % 10 ? line % 3 : (line + 1) % 3)],
])('a huge file of %s keeps its unchanged lines', (_, oldLine, newLine) => {
  const [before = '', after = ''] = [oldLine, newLine].map((make) =>
    Array.from({ length: 50_000 }, (_, line) => make(line)).join('\n'),
  );
  const edits = diffTexts(before, after);
  expect(replay(before, after, edits) === after).toBe(true);
  expect(addedBy(edits)).toBeLessThanOrEqual(5000);
});
