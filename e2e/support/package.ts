import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import type { Report } from '#core/model/run.ts';
import { script, writePlugin } from '#testing/plugins.ts';
import type { TestRepository } from '#testing/repository.ts';
import { PROJECT_ROOT } from './host.ts';

export const run = promisify(execFile);

/** The driver that Node 20 loads, and the checkout's own build of it. Newer Node needs neither. */
export const OLD_DRIVER = 'better-sqlite3-node20';
export const OLD_DRIVER_FOLDER = join(PROJECT_ROOT, 'node_modules', OLD_DRIVER);
export const NEEDS_OLD_DRIVER = Number(process.versions.napi) < 10;

/** Writes a change that needs every native part, worker and plug-in that a package holds. */
export function writeDemandingChange(repository: TestRepository, home: string): void {
  repository.commit({
    'db/migrations/001_orders.sql': 'create table orders (id bigint primary key, note text);\n',
    'src/users.ts': 'export declare function findUser(id: string): { name: string } | undefined;\n',
    'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
  });
  repository.write({
    'db/migrations/002_index.sql': 'create index orders_note on orders (note);\n',
    'src/name.ts': "import { findUser } from './users';\n\nexport const nameOf = (id: string) => findUser(id).name;\n",
    'run.py': 'import pickle\n\n\ndef load(data):\n    return pickle.loads(data)\n',
    'main.go': 'package main\n\nfunc last(sizes []int) int {\n\treturn sizes[len(sizes)]\n}\n',
  });
  const finding = { severity: 'low', kind: 'style', rule_id: 'mine', file: 'main.go', line: 1, message: 'Seen.' };
  const reply = JSON.stringify({ name: 'own', version: '1', findings: [finding] });
  writePlugin(join(home, 'analyzers', 'own'), script(`reply(${reply})`));
}

export function expectPluginsIn(dist: string): void {
  const list = (folder: string): [name: string, isExecutable: boolean][] =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, (statSync(join(folder, name)).mode & 0o100) !== 0]);
  expect(list(join(dist, 'analyzers'))).toEqual(list(join(PROJECT_ROOT, 'dist', 'analyzers')));
}

export function expectEveryPartRan({ probes, findings }: Report): void {
  expect(probes.filter(({ status }) => status !== 'ran' && status !== 'skipped')).toEqual([]);
  expect(probes.filter(({ status }) => status === 'ran').map(({ id }) => id)).toEqual(
    expect.arrayContaining(['database/proof', 'python-ast', 'own']),
  );
  expect(findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual(
    expect.arrayContaining([
      'src/name.ts correctness/null-access',
      'main.go correctness/off-by-one',
      'db/migrations/002_index.sql data/locking-migration',
      expect.stringMatching(/^run\.py /),
    ]),
  );
}
