import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { TestRepository } from '#testing/repository.ts';
import { ROOT } from '../scripts/project.js';
import { type Contestant, execute, printTimings, race, type Settings } from './measure.ts';

export const MIGRATIONS = 200;
const SQUAWK = join(ROOT, 'bench', 'peers', 'node_modules', '.bin', 'squawk');

function pathOf(number: number): string {
  return `supabase/migrations/${String(number).padStart(4, '0')}_step.sql`;
}

function migration(number: number): string {
  const table = `items_${number}`;
  return `create table ${table} (id bigint primary key, owner uuid not null, note text, made timestamptz default now());
create index on ${table} (owner);
alter table ${table} enable row level security;
create policy own on ${table} using (owner = (select auth.uid())) with check (owner = (select auth.uid()));
create function count_${number}(who uuid) returns bigint language plpgsql stable as $$
begin
  return (select count(*) from ${table} where owner = who);
end $$;
`;
}

function gatehouse(cwd: string, scratch: string): Contestant {
  const command = [process.execPath, join(ROOT, 'dist', 'gatehouse.js'), 'check', '--format', 'json'] as const;
  return {
    name: 'gatehouse check',
    run() {
      const env = { GATEHOUSE_HOME: mkdtempSync(join(scratch, 'home-')), GATEHOUSE_NO_PROOF: '1' };
      const { findings } = JSON.parse(execute(command, { cwd, statuses: [1], env }).stdout) as Report;
      if (!findings.some(({ rule }) => rule === 'data/locking-migration')) throw new Error('It missed the lock.');
    },
  };
}

function squawk(name: string, cwd: string, files: string[]): Contestant {
  return {
    name,
    run() {
      const { stdout } = execute([SQUAWK, '--reporter', 'json', ...files], { cwd, statuses: [1] });
      if (!stdout.includes('concurrent')) throw new Error('Squawk missed the lock.');
    },
  };
}

const EARLIER = Array.from({ length: MIGRATIONS }, (_slot, index) => index + 1);
const ADDED = pathOf(MIGRATIONS + 1);

/** One uncommitted migration, which locks a table, on top of many. */
export function migratedRepository(path: string): TestRepository {
  const repository = new TestRepository(path);
  repository.commit(Object.fromEntries(EARLIER.map((number) => [pathOf(number), migration(number)])));
  repository.write({ [ADDED]: `${migration(MIGRATIONS + 1)}create index on items_1 (note);\n` });
  return repository;
}

export async function migrations({ scratch, rounds }: Settings): Promise<void> {
  const repository = migratedRepository(join(scratch, 'migrations'));
  console.log(`Static findings for one new migration on top of ${MIGRATIONS}`);
  const contestants = [
    gatehouse(repository.path, scratch),
    squawk('Squawk, the new file', repository.path, [ADDED]),
    squawk('Squawk, all files', repository.path, [...EARLIER.map(pathOf), ADDED]),
  ];
  printTimings(await race(contestants, rounds), 'Squawk, the new file');
}
