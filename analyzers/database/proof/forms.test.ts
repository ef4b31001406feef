import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { lockVerdict } from '../locks/verdict.ts';
import { replay } from '../schema/replay.ts';
import { loadSqlParser } from '../sql/statement.ts';
import { applyMigration } from './apply.ts';
import { PLAIN } from './platform.ts';
import { startPostgres } from './testing.ts';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const [parser, postgres] = await Promise.all([loadSqlParser(), startPostgres()]);
afterAll(() => postgres.close());

const shop = fixture('shop.sql');
const schema = replay({ tool: 'plain' }, [parser.script({ file: 'shop.sql', line: 1, text: shop })], parser);
const forms = parser.script({ file: 'forms.sql', line: 1, text: fixture('forms.sql') });
const rollback = parser.script({ file: 'forms.sql', line: Infinity, text: 'rollback' });
const openShop = () => postgres.run(`drop schema public cascade; create schema public; ${shop}`);
beforeAll(openShop);

test('every form is read', () => {
  expect(forms.unread).toEqual([]);
  expect(forms.statements.length).toBeGreaterThanOrEqual(40);
});

test.each(forms.statements.map((statement) => [statement.text, statement] as const))(
  'the static verdict is what Postgres does: %s',
  async (_text, statement) => {
    const migration = {
      statements: [statement, ...rollback.statements],
      unread: [],
      isTransactional: true,
      up: statement,
    };
    const [outcome] = await applyMigration(migration, { postgres, platform: PLAIN, isWatched: true });
    if (!outcome!.isInTransaction) await openShop();
    const effect = outcome!.effects.find(({ name }) => name === 'orders');
    const { lock, rewrites, scans } = lockVerdict(statement, schema)!;

    if (outcome!.isInTransaction) expect(effect).toMatchObject({ lock, rewrites, scans });
    // Outside a transaction, only a rewrite leaves a trace.
    else expect(effect?.rewrites ?? false).toBe(rewrites);
  },
);
