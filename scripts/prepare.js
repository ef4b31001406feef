// npm runs this before it packs, links, or installs from git. `dist` is not committed, so it is built here.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project.js';
import { ensureBuilt, installPackages } from './setup.js';

/**
 * Given `--global` and a git URL, npm links the package to a temporary clone, deletes that, and reports success.
 * @returns {boolean}
 */
function isLinkedToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global_prefix: prefix } = process.env;
  if (!gitUrl || !prefix) return false;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'gatehouse');
  return existsSync(installed) && realpathSync(installed) === ROOT;
}

if (isLinkedToTemporaryClone()) {
  console.error('npm would leave a broken link. Add --install-links: npm install --global --install-links git+URL');
  process.exit(1);
}
// A fresh clone has no bundler yet, and neither has the one that a global install makes of a git URL.
if (!existsSync(join(ROOT, 'node_modules', 'vite'))) installPackages();
ensureBuilt();
