import { existsSync } from 'node:fs';
import { attempt, findOnPath } from './project.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/**
 * GATEHOUSE_CHROMIUM, else the one on PATH. Undefined leaves the choice to Playwright.
 * @returns {string | undefined}
 */
export function findChromium() {
  return process.env.GATEHOUSE_CHROMIUM ?? findOnPath(NAMES);
}

/**
 * Only where there is no Chromium, and root may install one. Playwright's own is the way out of a failure.
 * @returns {void}
 */
export function installDebianChromium() {
  if (findChromium() || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  if (attempt('apt-get', ['update', '-qq'], options)) attempt('apt-get', ['install', '-y', '-qq', 'chromium'], options);
}
