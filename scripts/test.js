import { ensureChromium } from './chromium.js';
import { run } from './project.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

ensureInstalled();
ensureChromium();
ensureBuilt();
for (const script of ['format:check', 'lint', 'typecheck', 'test:unit', 'test:e2e']) run('npm', ['run', script]);
