import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cli } from '#testing/cli.ts';
import type { Files } from '#testing/repository.ts';
import { SWALLOWS } from '#testing/team.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const MEGABYTE = 2 ** 20;
const nested = (open: string, close: string, levels = 20_000) => `${open.repeat(levels)}1${close.repeat(levels)}`;

function setUp(files: Files): Cli {
  const repository = temporaryRepository({ 'README.md': 'A project.\n' });
  repository.write({ 'sound.js': SWALLOWS, ...files });
  return new Cli(repository.path);
}

test('a file that is too deep or too large is listed, and the rest is reviewed', async () => {
  const beyond = {
    'brackets.js': [`use(${nested('(', ')')});`, 'more than 1,000 levels'],
    'arrows.ts': [`use(${nested('a => ', '')});`, 'levels of nesting'],
    'branches.js': [`${'if (a) { b(); } else\n'.repeat(20_000)};`, 'levels of nesting'],
    'blocks.go': [`package a\nfunc f() { ${nested('if a {\n', '}\n')} }`, 'more than 1,000 levels'],
    'migrations/001_deep.sql': [`create view v as select ${nested('not ', '', 3000)};`, 'nested too deeply'],
    'long.js': [`use('${'a '.repeat(4.5 * MEGABYTE)}');`, 'larger than 8 MB'],
    'huge.txt': ['a '.repeat(17 * MEGABYTE), '32 MB'],
  };
  const { findings, probes } = await setUp({
    ...Object.fromEntries(Object.entries(beyond).map(([path, [text = '']]) => [path, text])),
    'within.js': `export const table = ${nested('[', ']', 900)};\nexport const total = ${nested('one + ', '', 4000)};\n`,
    'migrations/002_within.sql': `create view w as select ${nested('not ', '', 900)};`,
    'deep.json': nested('[', ']'),
    'deep.yml': nested('- ', ''),
  }).report(['check']);
  const unread = probes.flatMap(({ notAnalysed }) => notAnalysed);
  expect(Object.fromEntries(unread.map(({ path, reason }) => [path, reason]))).toEqual(
    Object.fromEntries(Object.entries(beyond).map(([path, [, why = '']]) => [path, expect.stringContaining(why)])),
  );
  expect(probes.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(findings.filter(({ blocks }) => blocks).map(({ file }) => file)).toEqual(['sound.js']);
});

test.each([
  ['.gatehouse/config.yml', `ignore:\n  ${nested('- ', '')}\nstrict: true\n`, 'nested too deeply'],
  ['.gatehouse/config.yml', Buffer.alloc(64, '\0\0\0\u0001\u0002'), 'not a text file'],
  ['PROJECT.md', `# Shop\n${'a '.repeat(6000)}`, 'PROJECT.md:2: This line is longer than 10,000 characters'],
])('%s beyond a limit is refused with its cause (%#)', async (path, content, cause) => {
  expect(await setUp({ [path]: content }).call(['check'])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(cause),
  });
});

test('a patch or a log beyond a limit is refused with its cause', async () => {
  const cli = setUp({});
  const [deep, huge] = [join(temporaryFolder(), 'deep.sarif'), join(temporaryFolder(), 'huge')];
  writeFileSync(deep, nested('[', ']'));
  writeFileSync(huge, '');
  truncateSync(huge, 257 * MEGABYTE);
  for (const [flag, file, cause] of [
    ['--sarif', deep, 'more than 1,000 levels'],
    ['--patch', huge, 'larger than 256 MB'],
  ] as const) {
    expect(await cli.call(['check', flag, file])).toMatchObject({ status: 3, stderr: expect.stringContaining(cause) });
  }
});

test('thousands of equal findings each get an id', async () => {
  const { findings } = await setUp({ 'notes.js': '// TODO: later\n'.repeat(5000) }).report(['check']);
  expect(new Set(findings.filter(({ rule }) => rule === 'debt/marker').map(({ id }) => id)).size).toBe(5000);
});
