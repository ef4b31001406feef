import { createRequire } from 'node:module';
import { run } from './project.js';
import { ensureBuilt, ensureInstalled } from './setup.js';

ensureInstalled();
ensureBuilt();
const builder = createRequire(import.meta.url).resolve('electron-builder/cli.js');
run(process.execPath, [builder, '--publish', 'never', ...process.argv.slice(2)]);
