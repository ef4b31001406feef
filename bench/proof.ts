import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { ROOT } from '../scripts/project.js';
import { type Contestant, execute, printTimings, race, type Settings } from './measure.ts';
import { MIGRATIONS, migratedRepository } from './migrations.ts';

const CHECK = [process.execPath, join(ROOT, 'dist', 'gatehouse.js'), 'check', '--format', 'json'] as const;

export async function proof({ scratch, rounds }: Settings): Promise<void> {
  const cwd = migratedRepository(join(scratch, 'proof')).path;
  const newHome = (): string => mkdtempSync(join(scratch, 'home-'));
  const check = (name: string, env: () => NodeJS.ProcessEnv, reason: RegExp): Contestant => ({
    name,
    run() {
      const { probes } = JSON.parse(execute(CHECK, { cwd, statuses: [1], env: env() }).stdout) as Report;
      const given = probes.find(({ id }) => id === 'database/proof')?.reason ?? '';
      if (!reason.test(given)) throw new Error(`${name}: ${given}`);
    },
  });
  const warm = newHome();
  execute(CHECK, { cwd, statuses: [1], env: { GATEHOUSE_HOME: warm } });
  console.log(`The proof of one new migration on top of ${MIGRATIONS}`);
  const contestants = [
    check('no proof', () => ({ GATEHOUSE_HOME: newHome(), GATEHOUSE_NO_PROOF: '1' }), /^Turned off/),
    check('base cached', () => ({ GATEHOUSE_HOME: warm }), /from the cache/),
    check('nothing cached', () => ({ GATEHOUSE_HOME: newHome() }), /earlier ones\./),
  ];
  printTimings(await race(contestants, rounds), 'no proof');
}
