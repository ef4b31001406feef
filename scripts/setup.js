import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isNodeAtLeast, ROOT, run } from './project.js';

const SOURCES = ['analyzers', 'cli', 'core', 'electron', 'renderer', 'scripts'];
const SETTINGS = ['package.json', 'package-lock.json', 'vite.config.ts'];

/** Set-up talks on stderr, so that the dashboard's address stays the first line that Gatehouse prints. */
const ON_STDERR = /** @type {import('node:child_process').SpawnSyncOptions} */ ({ stdio: ['ignore', 2, 2] });

/**
 * Does the work unless the stamp shows that it was done for the same inputs.
 * @param {string} stamp
 * @param {string} inputs
 * @param {() => void} work
 * @returns {void}
 */
export function unlessDone(stamp, inputs, work) {
  const file = join(ROOT, stamp);
  const digest = createHash('sha256').update(inputs).digest('hex');
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return;
  work();
  writeFileSync(file, digest);
}

/** @returns {void} */
export function installPackages() {
  console.error('Installing the dependencies.');
  // Inside another npm command, these settings of that command would be inherited.
  const here = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false', '--allow-scripts='];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  run('npm', ['ci', '--ignore-scripts', '--include=dev', ...here, ...quiet], ON_STDERR);
}

/** @returns {void} */
export function ensureInstalled() {
  if (!isNodeAtLeast('20.19.0')) {
    console.error(`Gatehouse needs Node 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  const lock = readFileSync(join(ROOT, 'package-lock.json'), 'utf8');
  unlessDone('node_modules/.installed', process.versions.modules + lock, () => {
    installPackages();
    if (Number(process.versions.napi) >= 10) return;
    console.error('Setting up SQLite for this Node. Where it has to be compiled, that takes a minute or two, once.');
    run('npm', ['rebuild', 'better-sqlite3-node20', '--loglevel=error'], {
      ...ON_STDERR,
      // Full optimisation takes minutes longer to compile, for speed that the history does not need. CI needs none.
      env: { JOBS: 'max', CFLAGS: process.env.CI ? '-O0' : '-O1', ...process.env },
    });
  });
}

/** @returns {void} */
export function ensureBuilt() {
  const sources = SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const state = [...sources, ...SETTINGS].map((path) => `${path} ${statSync(join(ROOT, path)).mtimeMs}`);
  // The build holds bytecode, which only the same V8 can use.
  unlessDone('dist/.built', [process.versions.v8, ...state].join('\n'), () => {
    console.error('Building.');
    run(process.execPath, ['scripts/build.js'], ON_STDERR);
  });
}
