import { expect, test } from 'vitest';
import { Branch, findingOf, resultOf } from '#testing/team.ts';
import { withComplexity } from '#testing/complexity.ts';

const LIST = 'docs/files.md';

test('a written carry lifts a breach once it is dated, and a lead’s ruling lasts until it is rewritten', async () => {
  const branch = new Branch('leads: [lead@example.com, author@example.com]\n');
  const undated = await branch.submit({
    'a.js': withComplexity(12),
    [LIST]: '# Files\n\n- a.js: carried, a flat table\n',
  });
  expect([resultOf(undated, 'review-defects'), undated.notes]).toEqual([
    'fail',
    [expect.stringContaining(`${LIST}:3: An undated carry is not a carry`)],
  ]);

  const dated = await branch.submit({ [LIST]: '- a.js: carried 4 March 2026, a flat table\n' });
  const { id, grade, carry } = findingOf(dated, 'complexity');
  expect([resultOf(dated, 'review-defects'), grade, dated.notes]).toEqual(['pass', 'S3', []]);
  expect(carry).toMatchObject({
    state: 'waiting',
    request: { reason: 'a flat table', at: expect.stringMatching(/^2026-03-04/) },
  });
  await expect(branch.decide(dated, id, { action: 'accepted' })).rejects.toThrow('your own');
  await branch.as('lead').decide(dated, id, { action: 'refused', reason: 'Split it.' });

  const stateAfter = async (list: string) => findingOf(await branch.submit({ [LIST]: list }), 'complexity').carry;
  expect(await stateAfter('## Carries\r\n* `a.js` — 2026-03-04 — a flat table.\r\n')).toMatchObject({
    state: 'refused',
  });
  expect(await stateAfter('- a.js: carried 2026-03-05, it is generated\n')).toMatchObject({
    state: 'waiting',
    followsRefusal: true,
  });
});

test('a carry with a mistyped path is pointed out, and one that outlived its breach is not', async () => {
  const report = await new Branch('').submit({
    'src/rates.js': withComplexity(12),
    'src/mended.js': withComplexity(2),
    [LIST]: '- src/rate.js: carried 2026-03-04, a flat table\n- mended.js: carried 2026-03-04, a flat table\n',
  });
  expect([resultOf(report, 'review-defects'), report.notes]).toEqual([
    'fail',
    [expect.stringContaining(`${LIST}:1: This is not a carry, since there is no file src/rate.js.`)],
  ]);
});
