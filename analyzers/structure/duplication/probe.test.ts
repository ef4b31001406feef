import { describe, expect, test } from 'vitest';
import type { Finding } from '#core/model/finding.ts';
import type { Files } from '#testing/repository.ts';
import { reviewChange } from '#testing/review.ts';

function lines(amount: number, line: (index: number) => string): string {
  return Array.from({ length: amount }, (_, index) => `${line(index)}\n`).join('');
}

const block = (amount: number, word = 'order'): string =>
  lines(amount, (index) => `  const part${index} = load(${word}, 'part', ${index});`);
const declare = (name: string, body = block(10)): string => `function ${name}() {\n${body}}\n`;
const padding = (word: string): string => lines(40, (index) => `export const ${word}${index} = ${index};`);

async function duplicates(before: Files, after: Files): Promise<Finding[]> {
  const { findings } = await reviewChange(before, after);
  return findings.filter((finding) => finding.rule === 'structure/duplication');
}

const placesOf = ({ trace }: Finding): string[] => trace.map(({ file, line }) => `${file}:${line}`).sort();

test('one block three times is one finding with three places', async () => {
  const found = await duplicates({}, { 'a.ts': declare('a') + declare('b'), 'c.ts': declare('c') });
  expect(found.map(placesOf)).toEqual([['a.ts:14', 'a.ts:2', 'c.ts:2']]);
});

test('a copy of unchanged code is reported at the copy, however it is formatted', async () => {
  const copy = block(10).replaceAll(';', '').replaceAll("'", '"').replace('\n', ' // A comment.\n\n');
  const found = await duplicates({ 'a.ts': declare('a') }, { 'b.ts': declare('b', copy.replace(', 9', ',\n9,\n')) });
  expect(found).toMatchObject([
    { file: 'b.ts', line: 2, symbol: 'b', blocks: true, measure: { value: 10, before: null } },
  ]);
});

test('a place that has only the later lines is listed too', async () => {
  const tail = block(12).split('\n').slice(4).join('\n');
  const before = { 'a.ts': declare('a', block(12)), 'b.ts': declare('b', tail) };
  expect((await duplicates(before, { 'c.ts': declare('c', block(12)) })).map(placesOf)).toEqual([
    ['a.ts:2', 'b.ts:2', 'c.ts:2'],
  ]);
});

test.each([
  [6, 0],
  [7, 1],
])('%i equal lines make %i findings', async (amount, expected) => {
  const found = await duplicates({ 'a.ts': declare('a', block(amount)) }, { 'b.ts': declare('b', block(amount)) });
  expect(found).toHaveLength(expected);
});

test('tests, generated and ignored files hold no copies', async () => {
  const before = {
    '.gatehouse/config.yml': 'ignore: [legacy]\n',
    'a.test.ts': declare('a'),
    'b.ts': `// @generated\n${declare('b')}`,
    'legacy/c.ts': declare('c'),
  };
  expect(await duplicates(before, { 'd.ts': declare('d') })).toEqual([]);
});

test.each([
  ['imports', lines(8, (index) => `import { part${index} } from './part${index}.ts';`)],
  ['requires', lines(8, (index) => `const part${index} = require('./part${index}');`)],
  [
    'a table',
    `start();\nconst rates = [\n${lines(12, (index) => `  { zone: ${index}, rate: 5 },`)}];\nrun();\nstop();\n`,
  ],
  ['options', `start();\nsend({\n${lines(12, (index) => `  part${index}: load(${index}),`)}});\nrun();\nstop();\n`],
  ['a type', `interface Order {\n${lines(12, (index) => `  part${index}: string;`)}}\n`],
  ['overloads', lines(12, (index) => `export function load(part: ${index}): Part${index};`)],
  ['fields', `class Order {\n${lines(12, (index) => `  part${index} = ${index};`)}}\n`],
  ['one statement over and over', lines(40, () => 'advance(cursor);')],
  ['attributes', `start();\nshow(\n<Row\n${lines(12, (index) => `  part${index}={${index}}`)}/>,\n);\nstop();\n`],
])('two files that share only %s are no duplicate', async (_, code) => {
  expect(await duplicates({ 'a.tsx': `${code}first();\n` }, { 'b.tsx': `${code}second();\n` })).toEqual([]);
});

test('closing brackets do not make a short block long', async () => {
  const nested = (name: string): string =>
    declare(name, `${lines(5, (index) => `if (${name}${index}) {`)}${block(4)}${'}\n'.repeat(5)}`);
  expect(await duplicates({ 'a.ts': nested('a') }, { 'b.ts': nested('b') })).toEqual([]);
});

test('the end of one function and the start of the next are no duplicate', async () => {
  const pair = (name: string): string => declare(name, block(4)) + declare('next', `${block(4, 'cart')}  ${name}();\n`);
  expect(await duplicates({ 'a.ts': pair('a') }, { 'b.ts': pair('b') })).toEqual([]);
});

test('a duplicate with many places, of several lengths, is not new when they all move', async () => {
  const files = (folder: string, format: (code: string) => string): Files =>
    Object.fromEntries(
      Array.from({ length: 24 }, (_, index) => [
        `${folder}/${index}.ts`,
        format(declare(`job${index}`, block(8 + (index % 5)))),
      ]),
    );
  const before = files('old', (code) => code);
  const deleted = Object.fromEntries(Object.keys(before).map((path) => [path, null]));
  const found = await duplicates(before, { ...deleted, ...files('new', (code) => code.replaceAll(';', '')) });
  expect(found.map(({ origin, trace }) => [origin, trace.length])).toEqual([['existing', 24]]);
});

describe('a duplicate that the base had', () => {
  const [a, b] = [declare('a') + padding('a'), declare('b') + padding('b')];
  const both = (body: string): Files => ({ 'a.ts': a.replace(block(10), body), 'b.ts': b.replace(block(10), body) });

  test.each<[string, Files, string[]]>([
    ['is left alone', { 'b.ts': `${b}run();\n` }, []],
    ['is indented', { 'b.ts': b.replaceAll('  const', '    const') }, ['10 → 10 existing']],
    ['is edited alike in each place', both(block(10, 'basket')), ['10 → 10 existing']],
    ['is wrapped over more lines', both(block(10).replaceAll('load(', '\nload(')), ['20 → 20 existing']],
    ['moves to another file', { 'b.ts': padding('b'), 'c.ts': declare('c') }, ['10 → 10 existing']],
    [
      'moves from both files',
      { 'a.ts': padding('a'), 'b.ts': padding('b'), 'c.ts': declare('c') + declare('d') },
      ['10 → 10 existing'],
    ],
    ['grows', both(block(13)), ['10 → 13 new']],
    ['gets a third place', { 'c.ts': declare('c') }, ['null → 10 new']],
    ['moves to two places', { 'b.ts': padding('b'), 'c.ts': declare('c'), 'd.ts': declare('d') }, ['null → 10 new']],
  ])('%s', async (_, after, expected) => {
    const found = await duplicates({ 'a.ts': a, 'b.ts': b }, after);
    expect(found.map(({ measure, origin }) => `${measure?.before} → ${measure?.value} ${origin}`)).toEqual(expected);
  });
});
