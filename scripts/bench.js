import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './project.js';
import { ensureBuilt, ensureInstalled, unlessDone } from './setup.js';

const peers = join(ROOT, 'bench', 'peers');

ensureInstalled();
ensureBuilt();
unlessDone('bench/peers/node_modules/.installed', readFileSync(join(peers, 'package-lock.json'), 'utf8'), () =>
  run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: peers }),
);
run(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...process.argv.slice(2)]);
