import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';

export function sample(name: string): string {
  return readFileSync(join(import.meta.dirname, 'fixtures', 'samples', name), 'utf8');
}

/** Marks that open or close something, names that every object has, and numbers at the edges. */
export const PIECES = [
  ...' \n\t\r\0"\'`\\|*_#-+=:;,.!?&$@%/<>()[]{}'.split(''),
  ...String.raw`constructor __proto__ toString null ../ 0 -1 1.5 1e999 99999999999999999999 é 😀`.split(' '),
  ...'\uD800,\u2028,\uFEFF,```,$$,/*,<!--,\n- ,\n  ,\n# ,\n|,@@'.split(','),
];

const place = fc.noBias(fc.nat(100_000));

/** Cuts, inserts, copies and repeats, and swaps whole words. */
export function mutatedText(text: string): fc.Arbitrary<string> {
  const edit = fc.record({
    at: place,
    from: place,
    length: fc.constantFrom(0, 0, 1, 2, 5, 20, 200),
    kind: fc.constantFrom('insert', 'insert', 'word', 'word', 'copy', 'repeat'),
    piece: fc.noBias(fc.constantFrom(...PIECES)),
  });
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((current, { at, from, length, kind, piece }) => {
      const [start, source] = [at % (current.length + 1), from % (current.length + 1)];
      const [before, after] = [current.slice(0, start), current.slice(start)];
      if (kind === 'word') return before + after.replace(/\b\w+/, () => piece);
      if (kind === 'copy') return before + current.slice(source, source + length) + after;
      return before + piece.repeat(kind === 'repeat' ? 60 : 1) + after.slice(length);
    }, text),
  );
}

const ODD_VALUES: unknown[] = [
  null,
  true,
  0,
  -1,
  1.5,
  1e300,
  2 ** 53 - 1,
  [],
  {},
  [null],
  { toString: 1 },
  ...PIECES,
  '',
];

/** Still JSON, with some values swapped, so that it gets past the syntax. */
export function mutatedJson(text: string): fc.Arbitrary<string> {
  const sound: unknown = JSON.parse(text);
  let values = 0;
  JSON.stringify(sound, (_key, value: unknown) => (values++, value));
  const odd = fc.oneof(
    fc.constantFrom(...ODD_VALUES.slice(0, 14)),
    fc.constantFrom(...ODD_VALUES),
    fc.constant(undefined),
  );
  const swap = fc.noBias(fc.tuple(fc.integer({ min: 1, max: values - 1 }), odd));
  return fc.array(swap, { minLength: 1, maxLength: 2 }).map((swaps) => {
    const at = new Map<number, unknown>(swaps);
    let index = -1;
    return JSON.stringify(sound, (_key, value: unknown) => (at.has(++index) ? structuredClone(at.get(index)) : value));
  });
}

export function mutated(text: string): fc.Arbitrary<string> {
  return text.startsWith('{') ? fc.oneof(mutatedText(text), mutatedJson(text), mutatedJson(text)) : mutatedText(text);
}
