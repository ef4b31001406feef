import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Files } from '#testing/repository.ts';
import { randomText } from '#testing/secrets.ts';
import { SWALLOWS } from '#testing/team.ts';
import { temporaryRepository } from '#testing/temporary.ts';
import { checkWholeSource } from './whole-source.ts';

const SOUND = { '.gatehouse/config.yml': 'ignore: [fixtures/]\n', '.gitignore': 'node_modules\nbuilt/\n' };
const WIDE = { 'wide.js': 'export const all = (one, two, three, four, five) => [one, two, three, four, five];\n' };

function check(committed: Files, uncommitted: Files = {}): ReturnType<typeof checkWholeSource> {
  const repository = temporaryRepository({ ...SOUND, ...committed });
  mkdirSync(join(repository.path, 'node_modules'));
  repository.write(uncommitted);
  return checkWholeSource(repository.path, []);
}

test('fixtures, ignored files, deleted files and a dated carry pass', () => {
  const carry = { 'files.md': '- `wide.js`: carried 2026-03-04, the protocol has five fields\n' };
  const committed = { 'fixtures/a.js': SWALLOWS, 'gone.js': SWALLOWS, ...WIDE, ...carry };
  expect(check(committed, { 'built/a.js': SWALLOWS, 'gone.js': null })).toMatchObject({ status: 0 });
});

test.each<[string, Files, Files, RegExp]>([
  ['a committed defect', { 'a.js': SWALLOWS }, {}, /a\.js:4 +correctness\/swallowed-exception/],
  ['a carry with no date', WIDE, { 'files.md': '- `wide.js`: carried, it is fine\n' }, /fail +review-defects/],
  [
    'an untracked, undecided secret',
    {},
    { 'a.yml': `password: ${randomText(24)}test${randomText(24)}\n` },
    /waiting +security/,
  ],
])('%s fails', (_name, committed, uncommitted, said) => {
  expect(check(committed, uncommitted)).toMatchObject({ status: 1, output: expect.stringMatching(said) });
});

test('a probe that leaves a gap fails', () => {
  const config = 'analyzers:\n  absent: { command: no-such-program, required: true }\n';
  expect(check({ '.gatehouse/config.yml': config, 'a.js': 'export const one = 1;\n' })).toMatchObject({ status: 2 });
});
