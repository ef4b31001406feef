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
for (const script of ['format:check', 'lint', 'typecheck', 'test:unit', 'test:e2e']) run('npm', ['run', script]);
