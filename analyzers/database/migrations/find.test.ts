import { expect, test } from 'vitest';
import { findMigrations } from './find.ts';

function find(files: Record<string, string>) {
  const list = async () => Object.keys(files).map((path) => ({ path, id: path }));
  return findMigrations({ list, read: async (path) => files[path] ?? null });
}

const SQL = 'create table t (id int);\n';

test.each([
  ['Supabase', 'supabase/migrations/20240101_a.sql', SQL],
  ['Prisma', 'prisma/migrations/20240101_a/migration.sql', SQL],
  ['Drizzle', 'drizzle/0000_a.sql', SQL],
  ['Flyway', 'src/main/resources/db/migration/V1__a.sql', SQL],
  ['dbmate', 'db/migrations/1_a.sql', `-- migrate:up\n${SQL}`],
  ['goose', 'sql/schema/1_a.sql', `-- +goose Up\n${SQL}`],
  ['golang-migrate', 'store/000001_a.up.sql', SQL],
  ['plain', 'migrations/001_a.sql', SQL],
])('knows %s', async (tool, path, text) => {
  expect(await find({ [path]: text })).toMatchObject([{ tool, dialect: { name: 'Postgres' }, migrations: [{ path }] }]);
});

test('orders by number, pairs down files, and keeps sets apart', async () => {
  const names = ['R__views', 'V10__c', 'V1_1__b', 'U10__c', 'V1__a', 'V2__d'].map((name) => `api/db/${name}.sql`);
  const others = ['web/migrations/1_a.sql', 'web/seeds/1_a.sql', 'test/migrations/1_a.sql', 'web/queries/list.sql'];
  const sets = await find(Object.fromEntries([...names, ...others].map((path) => [path, SQL])));
  expect(sets.map(({ root }) => root).sort()).toEqual(['api/db', 'web/migrations']);
  const { migrations } = sets.find(({ root }) => root === 'api/db')!;
  expect(migrations.map(({ path }) => path.slice(7, -4))).toEqual(['V1__a', 'V1_1__b', 'V2__d', 'V10__c', 'R__views']);
  expect(migrations[3]?.down?.file).toBe('api/db/U10__c.sql');
});

test('splits up from down, and sees a transaction turned off', async () => {
  const [set] = await find({
    'migrations/1_a.sql': `-- migrate:up transaction:false\n${SQL}-- migrate:down\ndrop table t;`,
  });
  expect(set?.migrations).toMatchObject([{ isTransactional: false, up: { line: 1 }, down: { line: 3 } }]);
  expect(set?.migrations[0]?.up.text).not.toContain('drop');
});

test.each([
  ['MySQL', { 'migrations/1_a.sql': 'create table `t` (id int auto_increment);' }],
  ['MySQL', { 'migrations/1_a/migration.sql': SQL, 'migrations/migration_lock.toml': 'provider = "mysql"' }],
  ['ClickHouse', { 'db/clickhouse/migrations/1_a.sql': SQL }],
  ['SQLite', { 'migrations/1_a.sql': SQL, 'package.json': '{"dependencies":{"better-sqlite3":"1"}}' }],
  ['Postgres', { 'migrations/1_a.sql': `-- no auto_increment here\n${SQL}` }],
])('recognises %s', async (name, files) => {
  expect(await find(files)).toMatchObject([{ dialect: { name } }]);
});
