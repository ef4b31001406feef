import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attempt, isNodeAtLeast, ROOT } from './project.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

const DOWNLOAD_TIMEOUT_MS = 300_000;

/**
 * A failure needs no message here: the CLI says why it opens a browser instead.
 * @returns {void}
 */
function offerElectron() {
  const folder = join(ROOT, 'node_modules', 'electron');
  const isWanted = process.env.GATEHOUSE_HOST?.toLowerCase() !== 'browser' && isNodeAtLeast('22.12.0');
  if (!isWanted || existsSync(join(folder, 'path.txt'))) return;
  console.error('Downloading Electron.');
  attempt(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
}

ensureInstalled();
ensureBuilt();
offerElectron();

// npm moves to the project's folder, but a path after `npm start --` is meant from where the user stood.
process.chdir(process.env.INIT_CWD ?? ROOT);
await import(pathToFileURL(join(ROOT, 'dist', 'gatehouse.js')).href);
