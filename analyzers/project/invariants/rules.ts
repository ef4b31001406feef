import type { RuleInfo } from '#core/model/rule.ts';

const INVARIANT = { category: 'product-invariant', severity: 'critical' } as const;

export const ENFORCEMENT_REMOVED: RuleInfo = {
  ...INVARIANT,
  id: 'product-invariant/enforcement-removed',
  title: 'Invariant no longer enforced',
  languages: ['JavaScript', 'TypeScript', 'Python', 'Go', 'SQL'],
  summary:
    'An enforcement point that PROJECT.md names is gone, empty, or left only in client code. Suspected where it was edited or moved, or lost a caller.',
  why: 'The product promises this, and nothing else is known to uphold it.',
  fix: 'Put the enforcement back, where a client cannot go around it.',
  example: {
    language: 'js',
    bad: '// PROJECT.md: enforced at `audit.js#writeAudit`\nexport function writeAudit(log, note) {}',
    good: '// PROJECT.md: enforced at `audit.js#writeAudit`\nexport function writeAudit(log, note) {\n  log.push(note.id);\n}',
  },
};

export const TEST_DOES_NOT_GUARD: RuleInfo = {
  ...INVARIANT,
  id: 'product-invariant/test-does-not-guard',
  title: 'Test does not guard its invariant',
  languages: ['JavaScript', 'TypeScript', 'Python', 'Go', 'SQL'],
  summary: 'An invariant’s test still passes in a scratch copy where its enforcement point does nothing.',
  why: 'The invariant can be broken, and every test stays green.',
  fix: 'Assert the outcome that only the enforcement point brings about.',
  example: {
    language: 'js',
    bad: 'writeAudit(log, { id: 7 });\nassert.ok(log);',
    good: 'writeAudit(log, { id: 7 });\nassert.deepEqual(log, [7]);',
  },
};
