import { expect, test } from 'vitest';
import { automaticResult } from '#core/model/gate.ts';
import { Branch } from '#testing/team.ts';
import { InputError } from '../model/errors.ts';

const GUARD = 'export function audit(entry) {\n  write(entry);\n}\n';
const invariant = (point: string) => `## Invariants\n- I1: Every note is audited.\n  - enforced at: \`${point}\`\n`;

async function resultOf(branch: Branch, files: Record<string, string>): Promise<string> {
  return branch.submit(files).then(
    ({ gates }) => automaticResult(gates),
    (error: unknown) => (error instanceof InputError ? 'refused' : String(error)),
  );
}

test.each([
  ['PROJECT.md', '## Commands\n- lint: `npm run lint\n', '## Commands\n- lint: none\n', 'incomplete'],
  ['PROJECT.md', `${invariant('audit.js#audit')}  - test: \`npm test\n`, invariant('audit.js#audit'), 'incomplete'],
  ['PROJECT.md', invariant('audit.js#adit'), invariant('audit.js#audit'), 'incomplete'],
  ['PROJECT.md', '## Brand\n- Primary: `#12345`\n', '## Brand\n- Primary: `#123456`\n', 'incomplete'],
  ['.gatehouse/regressions.md', '## BUG-1\nDetection:\n', '## BUG-1\nDetection: none\n', 'incomplete'],
  ['.gatehouse/config.yml', 'strict: [\n', 'strict: false\n', 'refused'],
  ['.gitleaks.toml', 'title = \n', 'title = "Shop"\n', 'refused'],
])('a faulty %s on the base holds every range but the one that repairs it (%#)', async (path, faulty, sound, held) => {
  const branch = new Branch('', { 'audit.js': GUARD, [path]: faulty });
  expect(await resultOf(branch, { 'a.js': 'start();\n', [path]: `${faulty}\n` })).toBe(held);
  expect(await resultOf(branch, { [path]: sound })).toBe('pass');
});

test('a repair does not free the change from the base’s sound entries', async () => {
  const branch = new Branch('', {
    'audit.js': GUARD,
    'PROJECT.md': `${invariant('audit.js#audit')}- I2: Nobody pays twice.\n  - enforced at: \`pay.js#once\n`,
  });
  const { findings } = await branch.submit({ 'PROJECT.md': '## Invariants\n', 'audit.js': 'export {};\n' });
  expect(findings).toMatchObject([{ rule: expect.stringContaining('enforcement-removed'), blocks: true }]);
});
