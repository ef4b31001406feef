import { expect, test } from 'vitest';
import type { Report } from '#core/model/run.ts';
import { reviewSql } from './testing/review.ts';

const FIRST = 'migrations/001_orders.sql';
const NEXT = 'migrations/002_next.sql';
const BASE = { [FIRST]: 'create table orders (id bigserial primary key, note text);\n' };
const INDEX = 'create index on orders (note);\n';

const of = ({ findings }: Report, rule: string) => findings.filter((finding) => finding.rule.endsWith(rule));
const dataProbe = ({ probes }: Report) => probes.find(({ id }) => id === 'database/data');

test('a psql command, bad PL/pgSQL and an empty file cost nothing else, and are named', async () => {
  const sql = `\\set x 1\ndo $$ begin selec 1; end $$;\ncopy orders from stdin;\n1\tit's\n\\.\n${INDEX}`;
  const report = await reviewSql(BASE, { [NEXT]: sql, 'migrations/003_empty.sql': '' });
  expect(of(report, 'locking-migration')).toMatchObject([{ line: 6, fixCode: { language: 'sql' } }]);
  expect(dataProbe(report)).toMatchObject({ status: 'ran', notAnalysed: [] });
  expect(dataProbe(report)?.reason).toMatch(
    /line 1 \(a psql command\), line 2 \(syntax error.*003_empty.sql has no statement/,
  );
});

test('a rejected statement leaves a gap, and the rest is judged', async () => {
  const report = await reviewSql(BASE, { [NEXT]: `create tabel a ();\r\n${INDEX}` });
  expect(of(report, 'locking-migration')).toMatchObject([{ line: 2 }]);
  expect(dataProbe(report)?.notAnalysed).toMatchObject([{ path: NEXT, reason: expect.stringContaining('line 1') }]);
});

test('another dialect is skipped with that reason', async () => {
  const report = await reviewSql({ [FIRST]: 'create table orders (id int auto_increment);' }, { [NEXT]: INDEX });
  expect(report.findings).toEqual([]);
  expect(dataProbe(report)).toMatchObject({ status: 'skipped', reason: expect.stringContaining('MySQL') });
});

test('a table from another file of the same change is new, and a later file may protect it', async () => {
  const report = await reviewSql(
    { ...BASE, 'PROJECT.md': '## Stack\n- Postgres with row-level security\n' },
    {
      [NEXT]: 'create table a (id int);\ncreate table b (id int);',
      'migrations/003_more.sql': 'create index on a (id);\nalter table a enable row level security;',
    },
  );
  expect(of(report, 'locking-migration')).toEqual([]);
  expect(of(report, 'rls-disabled')).toMatchObject([{ file: NEXT, line: 2, blocks: true }]);
});

test('without row-level security the authorisation rules are skipped', async () => {
  const { probes } = await reviewSql(BASE, { [NEXT]: 'create table a (id int);' });
  expect(probes.find(({ id }) => id === 'database/authorisation')?.status).toBe('skipped');
});

test.each([
  ['Signed by: Test Lead on 2026-03-01', false],
  ['Signed by: TBD, 2026-03-01', true],
  ['Signed by: Test Lead', true],
])('an ADR’s lock window with "%s" leaves it blocking: %s', async (signature, blocks) => {
  const record = `# Index the notes\n\nLock window for \`002_next.sql\`.\n${signature}\n`;
  const report = await reviewSql(BASE, { [NEXT]: INDEX, 'docs/adr/0004-notes.md': record });
  expect(of(report, 'locking-migration')).toMatchObject([{ blocks }]);
});

test('editing or deleting a merged migration blocks, and a comment does not', async () => {
  const edited = await reviewSql(BASE, { [FIRST]: `${BASE[FIRST]}alter table orders add gift boolean;\n` });
  expect(of(edited, 'migration-source')).toMatchObject([{ line: 2, blocks: true }]);
  expect(of(await reviewSql(BASE, { [FIRST]: null }), 'migration-source')).toMatchObject([{ blocks: true }]);
  expect((await reviewSql(BASE, { [FIRST]: `-- The orders.\n${BASE[FIRST]}` })).findings).toEqual([]);
});

test('retiring one of two databases is a single question', async () => {
  const paths = ['legacy/migrations/001_a.sql', 'legacy/migrations/002_b.sql'];
  const legacy = Object.fromEntries(paths.map((path, index) => [path, `create table t${index} (id int);\n`]));
  const report = await reviewSql({ ...BASE, ...legacy }, Object.fromEntries(paths.map((path) => [path, null])));
  expect(of(report, 'migration-source')).toMatchObject([{ confidence: 'suspected', blocks: false }]);
});

test('DDL outside the migrations is suspected, except in a dump', async () => {
  const report = await reviewSql(BASE, { 'scripts/hotfix.sql': INDEX, 'db/schema.sql': INDEX });
  expect(report.findings).toMatchObject([{ file: 'scripts/hotfix.sql', confidence: 'suspected' }]);
});

test('the generated reverse undoes the steps backwards, and strict wants it written', async () => {
  const sql =
    '-- Irreversible: nobody needs it undone.\nalter table orders add gift boolean;\ncreate table tags (id int);';
  const change = { 'migrations/002_next.up.sql': sql };
  expect(of(await reviewSql(BASE, change), 'irreversible-migration')).toEqual([]);
  const strict = { ...BASE, '.gatehouse/config.yml': 'strict: true\n' };
  expect(of(await reviewSql(strict, change), 'irreversible-migration')).toMatchObject([
    { blocks: true, fixCode: { code: 'drop table tags;\nalter table orders drop column gift;' } },
  ]);
  const withDown = { ...change, 'migrations/002_next.down.sql': 'drop table tags;' };
  expect(of(await reviewSql(strict, withDown), 'irreversible-migration')).toEqual([]);
});

test('a function made volatile is blamed, and the policy’s old faults are not', async () => {
  const me = 'function me() returns text language sql';
  const before = `${BASE[FIRST]}create ${me} stable as 'select 1';\ncreate policy p on orders using (note = me());`;
  const report = await reviewSql({ [FIRST]: before }, { [NEXT]: `create or replace ${me} as 'select 2';` });
  const found = report.findings.filter(({ category }) => category === 'authorisation');
  expect(found).toMatchObject([{ rule: 'authorisation/volatile-policy-function', file: NEXT, origin: 'new' }]);
});

test('an index is built under the stronger lock that its transaction already holds', async () => {
  const report = await reviewSql(BASE, { [NEXT]: `alter table orders add gift boolean;\n${INDEX}` });
  const what = expect.stringContaining('line 1 still holds its ACCESS EXCLUSIVE lock, which blocks reads and writes');
  expect(of(report, 'locking-migration')).toMatchObject([{ line: 2, confidence: 'proved', what }]);
});

test('a down that is still its generator’s template is no reverse and no reason', async () => {
  const templates = [
    "SELECT 'down SQL query';",
    'BEGIN;\nCOMMIT;',
    '-- Add down migration script here',
    '-- This file should undo anything in `up.sql`',
    '/* Replace with your SQL commands */',
  ];
  const written = ['begin;\ncreate table t ();\ncommit;', "select restore('t');", '-- The rows are gone.\nselect 1;'];
  const files = [...templates, ...written].flatMap((down, index) => [
    [`migrations/01${index}_drop.up.sql`, `drop table t${index};`],
    [`migrations/01${index}_drop.down.sql`, down],
  ]);
  const found = of(await reviewSql(BASE, Object.fromEntries(files)), 'irreversible-migration');
  expect(found.map(({ file }) => file).sort()).toEqual(
    templates.map((_, index) => `migrations/01${index}_drop.up.sql`),
  );
});
