import { expect, test } from 'vitest';
import type { Report } from '#core/model/run.ts';
import type { Files } from '#testing/repository.ts';
import { Workbench } from '#testing/review.ts';
import { localeAnalyzer } from '../locale/analyzer.ts';
import { brandAnalyzer } from './analyzer.ts';
import { SAMPLE_POLICY } from './testing.ts';

const analyzers = [brandAnalyzer, localeAnalyzer];
const RED = '.a {\n  color: #ff0000;\n}\n';

function review(before: Files, after: Files): Promise<Report> {
  return new Workbench(before).review(after, { analyzers });
}

function found({ findings }: Report): string[] {
  return findings.map(({ rule, file, line, origin }) => `${rule} ${file}:${line} ${origin}`).sort();
}

test('without a PROJECT.md nothing is planned', async () => {
  expect((await review({ 'README.md': 'A project.\n' }, { 'a.css': RED })).probes).toEqual([]);
});

test('a rule whose section is missing is skipped, and says so', async () => {
  const report = await review({ 'PROJECT.md': '## Locales\nen, de\n' }, { 'a.css': '.a { margin-left: 13px }' });
  expect(report.findings).toEqual([]);
  expect(report.probes.map(({ status }) => status)).toEqual(['skipped', 'ran']);
  expect(report.probes[0]?.reason).toContain('Skipped brand/contrast: PROJECT.md § Quality bar names no contrast');
  expect(report.probes[1]?.reason).toContain('Skipped locale/physical-property: PROJECT.md § Locales has no right');
  expect(report.checklist.map(({ id }) => id)).toEqual([]);
});

test('only what the change brings is new, and tests and generated files get nothing', async () => {
  const report = await review(
    { ...SAMPLE_POLICY, 'a.css': RED, 'old.css': '.moved {\n  gap: 8px;\n}\n.b {\n  top: 0;\n}\n' },
    {
      'a.css': '.a {\n  color: #ff0000;\n  padding: 13px;\n}\n.moved {\n  gap: 8px;\n}\n',
      'old.css': '.b {\n  top: 0;\n}\n',
      'tests/a.css': RED,
      'dist/a.css': RED,
    },
  );
  expect(found(report)).toEqual([
    'brand/literal-value a.css:2 existing',
    'brand/literal-value a.css:6 existing',
    'brand/off-scale a.css:3 new',
  ]);
  expect(report.findings.find(({ blocks }) => blocks)?.alsoReportedAs).toEqual(['brand/literal-value']);
  expect(report.checklist).toMatchObject([{ id: 'brand', why: 'See a.css.' }]);
});

test('a new literal is not taken for the old size off the scale on its line', async () => {
  const report = await review(
    { ...SAMPLE_POLICY, 'a.css': '.a { padding: 13px; }\n' },
    { 'a.css': '.a { padding: 13px; color: #ff0000; }\n' },
  );
  expect(found(report)).toEqual(['brand/literal-value a.css:1 new', 'brand/off-scale a.css:1 existing']);
});

test('a change cannot loosen its own gate through the spec or a contract', async () => {
  const bench = new Workbench(SAMPLE_POLICY);
  bench.repository.git('switch', '--quiet', '--create', 'feature');
  bench.repository.commit({
    'docs/brand.md': '# Brand guide\n\nAnything goes.\n',
    'docs/architecture/contracts/orders.md': null,
    'a.css': RED,
    'a.ts': 'deadline.toLocaleString();\n',
  });
  const report = await bench.review({}, { analyzers, scope: { mode: 'range', base: 'main', head: 'HEAD' } });
  expect(found(report)).toEqual(['brand/literal-value a.css:2 new', 'locale/reader-time-zone a.ts:1 new']);
  expect(report.notes).toEqual(
    ['docs/brand.md', 'docs/architecture/contracts'].map(
      (path) => `This change edits ${path}. The base’s version was applied, so the edit counts once it is merged.`,
    ),
  );
});

test.each([
  ['b.md', null, 'PROJECT.md:2: the brand spec b.md is not in the repository.'],
  ['b.md', '# Colours\n\n- Ink: #12345\n', 'b.md:3: `#12345` is no colour.'],
  ['b.css', ':root {\n  --ink: #111;\n  --paper #fff;\n}\n', 'b.css:3: it does not parse'],
  ['b.json', '{\n  "ink": "#111"\n  "paper": "#fff"\n}\n', 'b.json:3: it does not parse (comma expected).'],
])('a spec %s that is missing or malformed blocks the probe', async (name, spec, reason) => {
  const policy = { 'PROJECT.md': `## Brand\nSee \`${name}\`.\n`, ...(spec && { [name]: spec }) };
  const { probes, gates } = await review(policy, { 'a.css': RED });
  expect(probes[0]).toMatchObject({ status: 'blocked', reason: expect.stringContaining(reason) });
  expect(gates.find(({ id }) => id === 'review-defects')?.result).toBe('incomplete');
});

test('a style sheet that does not parse is not analysed', async () => {
  const { probes } = await review(SAMPLE_POLICY, { 'a.css': '\n.a {\n  color: red;\n' });
  expect(probes[0]?.notAnalysed).toEqual([
    { path: 'a.css', reason: 'Its styles do not parse: Unclosed block on line 2.' },
  ]);
});
