import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, run } from './project.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * GATEHOUSE_CHROMIUM, else the one on PATH. Undefined leaves the choice to Playwright.
 * @returns {string | undefined}
 */
export function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.GATEHOUSE_CHROMIUM ?? candidates.find((path) => existsSync(path));
}

/** @returns {boolean} */
function installDebianPackage() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  return (
    attempt('apt-get', ['update', '-qq'], options) && attempt('apt-get', ['install', '-y', '-qq', 'chromium'], options)
  );
}

/** @returns {void} */
export function ensureChromium() {
  if (findChromium() || (installDebianPackage() && findChromium())) return;
  run('npm', ['exec', '--', 'playwright', 'install', 'chromium']);
}
