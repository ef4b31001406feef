import { expect, test } from 'vitest';
import { numberedLines } from '#core/snapshot/testing.ts';
import { Branch } from '#testing/team.ts';

const HEADER = '// @generated\n';
const FLAW = 'try { write(); } catch {}\n';
const body = (word: string) => numberedLines(20, `// ${word}`);

test('a change cannot take code out of review unnoticed, and generated code blocks nothing', async () => {
  const branch = new Branch('ignore: [legacy/]\n', {
    'marked.js': body('marked'),
    'unmarked.js': HEADER + body('unmarked'),
    'moved.js': body('moved'),
    'retired.js': body('retired'),
    'client.js': HEADER + body('client'),
  });
  const { findings, checklist } = await branch.submit({
    'marked.js': HEADER + body('marked') + FLAW,
    'unmarked.js': body('unmarked') + FLAW,
    'moved.js': null,
    'vendor/moved.js': body('moved') + FLAW,
    'retired.js': null,
    'legacy/retired.js': body('retired') + FLAW,
    'client.js': HEADER + body('client') + FLAW,
    'new.js': HEADER + FLAW,
    'legacy/new.js': HEADER + FLAW,
    'package-lock.json': '{}\n',
  });
  const blocked = findings.filter(({ blocks }) => blocks).map(({ file }) => file);
  expect(blocked).toEqual(['marked.js', 'unmarked.js', 'vendor/moved.js']);
  expect(checklist.find(({ id }) => id === 'exempt')?.why).toBe(
    'See legacy/retired.js, marked.js, new.js, vendor/moved.js.',
  );
});
