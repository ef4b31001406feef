// npm runs this before it packs, links, or installs from git. `dist` is not committed, so it is built here.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project.js';
import { ensureBuilt, installPackages } from './setup.js';

// A fresh clone has no bundler yet, and neither has the one that `npm install --global` makes of a git URL.
if (!existsSync(join(ROOT, 'node_modules', 'vite'))) installPackages();
ensureBuilt();
