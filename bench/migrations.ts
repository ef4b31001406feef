import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { TestRepository } from '#testing/repository.ts';
import { ROOT } from '../scripts/project.js';
import { type Contestant, execute, printTimings, race, type Settings } from './measure.ts';

const MIGRATIONS = 200;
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
      const env = { GATEHOUSE_HOME: mkdtempSync(join(scratch, 'home-')) };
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

export function migrations({ scratch, rounds }: Settings): void {
  const repository = new TestRepository(join(scratch, 'migrations'));
  const numbers = Array.from({ length: MIGRATIONS }, (_slot, index) => index + 1);
  repository.commit(Object.fromEntries(numbers.map((number) => [pathOf(number), migration(number)])));
  const added = pathOf(MIGRATIONS + 1);
  repository.write({ [added]: `${migration(MIGRATIONS + 1)}create index on items_1 (note);\n` });
  console.log(`Static findings for one new migration on top of ${MIGRATIONS}`);
  const contestants = [
    gatehouse(repository.path, scratch),
    squawk('Squawk, the new file', repository.path, [added]),
    squawk('Squawk, all files', repository.path, [...numbers.map(pathOf), added]),
  ];
  printTimings(race(contestants, rounds), 'Squawk, the new file');
}
