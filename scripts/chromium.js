import { existsSync } from 'node:fs';
import { attempt, findOnPath } from './project.js';

/** The headless shell comes first: it opens a page in a fraction of the time that the whole browser takes. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/**
 * GATEHOUSE_CHROMIUM, else the one on PATH. Undefined leaves the choice to Playwright.
 * @returns {string | undefined}
 */
export function findChromium() {
  return process.env.GATEHOUSE_CHROMIUM ?? findOnPath(NAMES);
}

/**
 * How the specs, the benchmark and the screenshots start it. Without a GPU, Chromium would emulate one, slowly.
 * @returns {import('@playwright/test').LaunchOptions}
 */
export function chromiumOptions() {
  const executablePath = findChromium();
  const offline = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'];
  return { ...(executablePath && { executablePath }), args: ['--disable-gpu', ...offline] };
}

/**
 * Only where there is no Chromium, and root may install one. Playwright's own is the way out of a failure.
 * @returns {void}
 */
export function installDebianChromium() {
  if (findChromium() || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  const install = ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation'];
  if (attempt('apt-get', ['update', '-qq'], options)) attempt('apt-get', install, options);
}
