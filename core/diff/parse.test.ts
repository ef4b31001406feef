import { temporaryRepository } from '#testing/temporary.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../model/errors.ts';
import { applyHunks, reverseHunks } from './apply.ts';
import { parsePatch } from './parse.ts';

const HEADER = 'diff --git a/a.js b/a.js\nindex 1111111..2222222 100644\n--- a/a.js\n+++ b/a.js\n';
const HUNK = '@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n';
const parse = (text: string) => parsePatch(Buffer.from(text)).files;

test.each([0, 1, 3])('git’s patches with %i lines of context apply and reverse on random edits', (context) => {
  const line = fc.constantFrom(
    'a',
    'b',
    'é',
    '',
    ' ',
    '-- x',
    '++ b/y',
    '@@ -1 +1 @@',
    'diff --git a/x b/x',
    '\\ z',
    '- ',
  );
  const step = fc.record({ text: line, fate: fc.constantFrom('keep', 'keep', 'keep', 'keep', 'keep', 'add', 'drop') });
  const name = fc.string({ unit: fc.constantFrom('a', ' ', '"', 'ñ', '\\', '\t', '\n', ' b'), maxLength: 4 });
  const samples = fc.sample(fc.tuple(name, fc.array(step, { maxLength: 50, size: 'max' })), {
    seed: context,
    numRuns: 200,
  });
  const side = (without: string) =>
    Object.fromEntries(
      samples.map(([suffix, steps], index) => [
        `${index}${suffix}`,
        steps.flatMap(({ text, fate }) => (fate === without ? [] : [text])).join('\n'),
      ]),
    );
  const [before, after] = [side('add'), side('drop')];
  const repository = temporaryRepository(before);
  repository.write(after);

  const files = parse(repository.git('diff', `-U${context}`));

  const changed = Object.keys(before).filter((path) => before[path] !== after[path]);
  expect(files.map((file) => file.newPath!).sort()).toEqual(changed.sort());
  for (const { newPath, hunks } of files) {
    expect(applyHunks(before[newPath!]!, hunks)).toBe(after[newPath!]);
    expect(applyHunks(after[newPath!]!, reverseHunks(hunks))).toBe(before[newPath!]);
  }
});

test.each([
  ['cut off in a hunk', HEADER + HUNK.slice(0, -7), /line 8: it is cut off in the middle of a hunk/],
  ['cut off after its labels', HEADER, /not followed by a hunk/],
  ['cut off after its index line', HEADER.slice(0, HEADER.indexOf('---')), /file header is cut off/],
  ['with a short hunk', HEADER + HUNK.slice(0, -7) + HEADER + HUNK, /line 9: the hunk has fewer lines/],
  ['with an uncounted line', `${HEADER}${HUNK} four\n+eval(x)\n`, /more lines than its header/],
  ['with a bad hunk header', `${HEADER}@@ ... @@\n+x\n`, /hunk header should look like/],
  ['with overlapping hunks', HEADER + HUNK + HUNK, /line 10: this hunk overlaps/],
  ['with no file header', HUNK, /does not follow a file header/],
  ['of prose', 'Please see the attachment.\n', /holds no unified diff/],
  ['of a merge', 'diff --cc a.js\n', /combined diff/],
  ['that is compressed', '\u001f\u008b\b\0\0\0\0\0\0\u0003', /not a text file/],
])('refuses a patch %s', (_, text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('spaces after a header are not part of the name, and CR alone ends lines', () => {
  const expected = parse(HEADER + HUNK);
  expect(parse(HEADER.replaceAll('\n', ' \n') + HUNK)).toEqual(expected);
  expect(parse((HEADER + HUNK).replaceAll('\n', '\r'))).toEqual(expected);
});

test('a mutated patch is read or refused, and never crashes the parser', () => {
  const mutation = fc.tuple(
    fc.nat(250),
    fc.nat(12),
    fc.constantFrom('', '\n', '"', '\\', '@@', '9', '-', '+', ' ', '/dev/null'),
  );
  const outcomes = fc
    .sample(fc.array(mutation, { minLength: 1, maxLength: 3 }), { seed: 5, numRuns: 3000 })
    .map((mutations) => {
      const text = mutations.reduce(
        (patch, [at, cut, put]) => patch.slice(0, at) + put + patch.slice(at + cut),
        (HEADER + HUNK).repeat(2),
      );
      try {
        return parse(text).every((file) => file.oldPath || file.newPath) ? 'read' : text;
      } catch (error) {
        return error instanceof InputError ? 'refused' : text;
      }
    });
  expect(new Set(outcomes)).toEqual(new Set(['read', 'refused']));
});

test('a hunk applies where its lines have moved to, and not where they differ', () => {
  const { hunks } = parse(HEADER + HUNK.replace('-1,3 +1,3', '-2,3 +2,3'))[0]!;
  expect(applyHunks('x\ny\nz\none\ntwo\nthree\n', hunks)).toBe('x\ny\nz\none\n2\nthree\n');
  expect(applyHunks('x\none\ntwo\nTHREE\n', hunks)).toBeNull();
});
