import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '#core/config/parse.ts';
import { InputError } from '#core/model/errors.ts';
import { decodeText } from '#core/text/decode.ts';
import { cases, SEED } from '#testing/effort.ts';
import { mutated, sample } from '#testing/mutate.ts';
import { PARSERS, snapshotOfPatch, type Surroundings } from '#testing/parsers.ts';
import { temporaryFolder } from '#testing/temporary.ts';

async function surroundings(): Promise<Surroundings> {
  return { snapshot: await snapshotOfPatch(sample('change.patch')), folder: temporaryFolder() };
}

async function readOrRefuse(read: () => unknown): Promise<void> {
  try {
    await read();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
  }
}

test.each(PARSERS)('%s, mutated, is read or refused as bad input', async (_name, input, read) => {
  const around = await surroundings();
  expect(await read(input, around)).toBeTruthy();
  const survives = (text: string) => readOrRefuse(() => read(text, around));
  await fc.assert(fc.asyncProperty(mutated(input), survives), {
    seed: SEED,
    numRuns: cases(100),
    includeErrorInReport: true,
  });
});

test.each(PARSERS.filter(([name]) => name !== 'bytes'))(
  '%s reads the same however it was saved',
  async (_name, input, read) => {
    const around = await surroundings();
    const windows = `\uFEFF${input.replaceAll('\n', '\r\n')}`;
    const forms = [Buffer.from(windows), Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()];
    const expected = JSON.stringify(await read(input, around));
    for (const bytes of forms) expect(JSON.stringify(await read(decodeText(bytes) ?? '', around))).toBe(expected);
  },
);

test.each<[string, string, (text: string) => string]>([
  [
    'a patch',
    'spaces after its headers',
    (text) => text.replaceAll(/^(?:similarity|rename|index|\w+ file).*/gm, '$& '),
  ],
  ['a patch', 'no-break spaces in its last mark', (text) => text.replace('\\ No', '\\\u00A0No')],
  ['SARIF', 'loosely typed levels', (text) => text.replace('"error"', '" Error. "')],
  ['SARIF', 'numbers as text', (text) => text.replace('"startLine": 3', '"startLine": "3"')],
  ['a regression brief', 'spaces after a comment', (text) => text.replace('\n# BUG-2', '$& ')],
])('%s reads the same with %s', async (name, _form, resave) => {
  const [, input, read] = PARSERS.find(([known]) => known === name)!;
  const around = await surroundings();
  expect(resave(input)).not.toBe(input);
  expect(JSON.stringify(await read(resave(input), around))).toBe(JSON.stringify(await read(input, around)));
});

test.each([
  ['CR alone', (text: string) => text.replaceAll('\n', '\r')],
  ['no-break spaces', (text: string) => text.replaceAll(/(?<=^ *|:) /gm, '\u00A0')],
  ['keys in capitals', (text: string) => text.replaceAll(/^ *[\w-]+:/gm, (key) => key.toUpperCase())],
])('the config reads the same with %s', (_form, resave) => {
  expect(parseConfig(resave(sample('config.yml')), 'it')).toEqual(parseConfig(sample('config.yml'), 'it'));
});

test.each(PARSERS)('%s, nested without end, is read or refused as bad input', async (_name, input, read) => {
  const around = await surroundings();
  const deep = ['['.repeat(9000), '{"a":'.repeat(9000), `${'a.'.repeat(4900)}a = 1\n`, `${'- '.repeat(4900)}a\n`];
  for (const start of deep) await readOrRefuse(() => read(start + input, around));
});
