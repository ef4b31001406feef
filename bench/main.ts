import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../scripts/project.js';
import { coldCheck, warmCheck } from './check.ts';
import { dashboard } from './dashboard.ts';
import { largeChange, largeRepository, scaling } from './large.ts';
import { describeMachine, type Settings } from './measure.ts';
import { migrations } from './migrations.ts';
import { proof } from './proof.ts';
import { secrets } from './secrets.ts';

const CASES: Record<string, (settings: Settings) => void | Promise<void>> = {
  'cold-check': coldCheck,
  'warm-check': warmCheck,
  scaling,
  'large-change': largeChange,
  'large-repository': largeRepository,
  dashboard,
  migrations,
  proof,
  secrets,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repo: { type: 'string', default: ROOT },
    commit: { type: 'string' },
    rounds: { type: 'string', default: '7' },
  },
});
const unknown = positionals.find((name) => !(name in CASES));
if (unknown) throw new Error(`There is no case ${unknown}. The cases are ${Object.keys(CASES).join(', ')}.`);

// Node reads these certificates at each start, which would add the same tenth of a second to every contestant.
delete process.env.NODE_EXTRA_CA_CERTS;

const scratch = mkdtempSync(join(tmpdir(), 'gatehouse-bench-'));
const repo = resolve(process.env.INIT_CWD ?? '.', values.repo);
try {
  console.log(`${describeMachine()}. Wall time over ${values.rounds} interleaved rounds.\n`);
  for (const [name, measure] of Object.entries(CASES)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    await measure({ scratch, repo, commit: values.commit, rounds: Number(values.rounds) });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
