import { ensureChromium } from './chromium.js';
import { run } from './project.js';
import { ensurePythonTools } from './python.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

ensureInstalled();
ensureChromium();
ensurePythonTools();
ensureBuilt();
for (const script of ['format:check', 'lint', 'typecheck', 'test:unit', 'test:e2e']) run('npm', ['run', script]);
