import { PGlite } from '@electric-sql/pglite';
import { afterAll, expect, test } from 'vitest';
import { replaced } from './declaration.ts';
import { sqlDeclarations, sqlRemovals } from './in-sql.ts';

const database = new PGlite();
afterAll(() => database.close());

const REFUSE = "language plpgsql as $$ begin raise exception 'refused'; end $$";
const TRIGGER = `create function cap() returns trigger ${REFUSE}; create trigger capped before insert on notes for each row execute function cap();`;
const INSERT = 'insert into notes values (11)';

async function isRefused(schema: string, attempt: string): Promise<boolean> {
  await database.exec(`begin; create table notes (amount int); ${schema}`);
  const [outcome] = await Promise.allSettled([database.exec(attempt)]);
  await database.exec('rollback');
  return outcome.status === 'rejected';
}

test.each([
  ['cap', TRIGGER, INSERT],
  ['capped', TRIGGER, INSERT],
  ['public.cap', `create function public.cap(a int) returns void ${REFUSE};`, 'select cap(1)'],
  ['cap', 'create function cap(a int) returns numeric(10, 2) as $f$ select 1 / a $f$ language sql;', 'select cap(0)'],
  [
    'cap',
    'create function cap(a int) returns table (b int) language sql as $$ select a / count(*)::int from notes; $$;',
    'select * from cap(0)',
  ],
  ['cap', 'alter table notes add constraint cap check (amount < (5 + 5));', INSERT],
  ['cap', 'create unique index cap on notes (amount);', `${INSERT}, (11)`],
  [
    'Small notes',
    'create role buyer; grant all on notes to buyer; alter table notes enable row level security; create policy "Small notes" on notes with check (amount < 10);',
    `set role buyer; ${INSERT}`,
  ],
])('Postgres loads the emptied %s, and no longer refuses: %s', { timeout: 60_000 }, async (name, schema, attempt) => {
  const { removals } = sqlDeclarations(schema).declarations.find(({ symbol }) => symbol === name)!;
  expect([await isRefused(schema, attempt), await isRefused(replaced(schema, removals[0]!), attempt)]).toEqual([
    true,
    false,
  ]);
});

const CREATE = 'create unique index cap on notes (amount);';
const DROP = 'drop index cap;';

test.each([
  ['dbmate', `-- migrate:up\n${CREATE}\n-- migrate:down\n${DROP}`],
  ['dbmate, with the reverse first', `-- migrate:down\n${DROP}\n-- migrate:up\n${CREATE}`],
  ['tern', `${CREATE}\n---- create above / drop below ----\n${DROP}`],
  ['Play', `-- !Ups\n${CREATE}\n-- !Downs\n${DROP}`],
])('a migration’s reverse removes nothing: %s', (_, text) => {
  const { declarations, code } = sqlDeclarations(text);
  expect(declarations.map(({ start, end }) => text.slice(start, end))).toEqual([
    expect.stringMatching(/^create unique/),
  ]);
  expect(sqlRemovals(code)).toEqual([]);
});

test('a comment that begins with "down" hides no removal', () => {
  const { code } = sqlDeclarations(`-- Down payments may repeat.\n${DROP}`);
  expect(sqlRemovals(code)).toMatchObject([{ symbol: 'cap' }]);
});
