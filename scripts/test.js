import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findChromium } from './chromium.js';
import { ROOT, run } from './project.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

const tools = spawn(process.execPath, ['scripts/test-tools.js'], {
  cwd: ROOT,
  stdio: ['ignore', 'inherit', 'inherit'],
});
const toolsReady = once(tools, 'exit');
ensureInstalled();
ensureBuilt();
await toolsReady;
if (!findChromium()) run('npm', ['exec', '--', 'playwright', 'install', 'chromium']);
const CHECKS = ['format:check', 'lint', 'typecheck', 'test:self', 'test:unit', 'test:e2e'];
for (const script of CHECKS) run('npm', ['run', script]);
