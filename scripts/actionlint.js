import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, findOnPath, ROOT } from './project.js';

const ENVIRONMENT = join(ROOT, '.cache', 'actionlint');

/**
 * The one on PATH, else the one that `npm test` installed.
 * @returns {string | undefined}
 */
export function findActionlint() {
  const own = join(ENVIRONMENT, 'bin', 'actionlint');
  return findOnPath(['actionlint']) ?? (existsSync(own) ? own : undefined);
}

/**
 * A failure here is no error: the test that needs it says so itself.
 * @returns {void}
 */
export function ensureActionlint() {
  if (findActionlint() || !findOnPath(['micromamba'])) return;
  console.error('Installing actionlint in .cache/actionlint.');
  attempt('micromamba', [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    ENVIRONMENT,
    '-c',
    'conda-forge',
    'actionlint=1.7.12',
  ]);
}
