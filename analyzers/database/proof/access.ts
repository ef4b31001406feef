import { identifier, qualified, shortName } from '../sql/names.ts';
import { Stopped } from './apply.ts';
import { type Entry, tablesOf } from './catalogue.ts';
import { type Postgres, PostgresError } from './postgres/client.ts';
import { attempt, OWNER_ID, seed } from './seed.ts';

/** Stands for the application's role where the migrations name none. It may use every table, under its policies. */
export const STAND_IN = 'any_role_with_a_grant';
const STRANGER_ID = '00000000-0000-4000-8000-000000000002';
const MAX_ROLES = 4;

type Counted = { result: number } | { refusal: string };

export interface Plan {
  role: string;
  query: string;
  text: string;
}

/** What other roles got from one table or view. Only rows' numbers are kept, never their values. */
export interface Access {
  entry: Entry;
  total: Counted;
  /** Why no row could be seeded. */
  unseeded: string | null;
  reads: { role: string; seen: Counted }[];
  plans: Plan[];
}

interface Trying {
  postgres: Postgres;
  catalogue: readonly Entry[];
  /** The platform's. */
  roles: readonly string[];
}

function rolesFor({ grantees, policies }: Entry, { roles }: Trying): string[] {
  if (roles.length > 0) return [...roles];
  const named = [...grantees, ...policies.flatMap((policy) => policy.roles)].filter((role) => role !== 'public');
  return named.length > 0 ? [...new Set(named)].slice(0, MAX_ROLES) : [STAND_IN];
}

async function signIn(postgres: Postgres, role: string, user: string): Promise<void> {
  const claims = JSON.stringify(role === 'anon' ? { role } : { role, sub: user });
  await postgres.query(`select set_config('request.jwt.claims', $1, true)`, claims);
}

/** Outside Supabase, a policy learns who is asking from a setting such as `app.tenant_id`. */
async function setStranger(postgres: Postgres, tables: readonly Entry[]): Promise<void> {
  const predicates = tables.flatMap(({ policies }) => policies.map(({ using }) => using ?? ''));
  for (const predicate of predicates) {
    const value = predicate.includes('::uuid') ? STRANGER_ID : '2';
    for (const [, name] of predicate.matchAll(/current_setting\('(?!request\.jwt\.claims)(\w+\.[\w.]+)'/g))
      await attempt(postgres, () => postgres.query('select set_config($1, $2, true)', name, value));
  }
}

function countRows(postgres: Postgres, entry: Entry): Promise<Counted> {
  return attempt(postgres, async () => {
    const [row] = await postgres.query<{ rows: number }>(`select count(*)::int as rows from ${qualified(entry)}`);
    return row?.rows ?? 0;
  });
}

/** One query for each command that a policy filters for this role. */
function filteredQueries(entry: Entry, role: string): string[] {
  const table = qualified(entry);
  const queries = Object.entries({
    select: `select * from ${table}`,
    update: `update ${table} set ${identifier(entry.firstColumn ?? '')} = default`,
    delete: `delete from ${table}`,
  });
  const applying = entry.policies.filter(
    ({ roles, using }) => entry.hasRowSecurity && using !== null && (roles.includes(role) || roles.includes('public')),
  );
  return queries.flatMap(([kind, query]) =>
    applying.some(({ command }) => command === kind || command === 'all') ? [query] : [],
  );
}

async function plansFor(postgres: Postgres, entry: Entry, role: string): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const query of filteredQueries(entry, role)) {
    const lines = await attempt(postgres, () => postgres.query<object>(`explain (costs off) ${query}`));
    if ('refusal' in lines) continue;
    const steps = lines.result.flatMap((line) => Object.values(line).map(String));
    plans.push({ role, query, text: steps.filter((step) => step.trim() !== 'Disabled: true').join('\n') });
  }
  return plans;
}

async function tryRoles(entry: Entry, trying: Trying): Promise<Access> {
  const { postgres, catalogue } = trying;
  const tables = tablesOf(entry, catalogue);
  await signIn(postgres, 'authenticated', OWNER_ID);
  let unseeded: string | null = null;
  for (const table of tables) unseeded = (await seed(postgres, table)) ?? unseeded;
  const access: Access = { entry, unseeded, total: await countRows(postgres, entry), reads: [], plans: [] };
  await setStranger(postgres, tables);
  // On a table of one row, Postgres would pass over every index.
  await postgres.run('set local enable_seqscan = off');
  for (const role of rolesFor(entry, trying)) {
    await signIn(postgres, role, STRANGER_ID);
    await postgres.run(`set local role ${identifier(role)}`);
    access.reads.push({ role, seen: await countRows(postgres, entry) });
    access.plans.push(...(await plansFor(postgres, entry, role)));
  }
  return access;
}

/** Reads a table or view as each role that may come to it, in a transaction that rolls back. */
export async function tryAccess(entry: Entry, trying: Trying): Promise<Access> {
  try {
    await trying.postgres.run(`begin; create role ${STAND_IN} in role pg_read_all_data, pg_write_all_data`);
    const access = await tryRoles(entry, trying);
    await trying.postgres.run('rollback');
    return access;
  } catch (error) {
    throw error instanceof PostgresError ? new Stopped(`reading ${shortName(entry)}`, error) : error;
  }
}
