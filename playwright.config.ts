import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/chromium.js';
import '#testing/isolate.ts';

/** The specs drive what `npm run build` left in dist/. */
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  // A spec that passes only the second time is still listed, as flaky.
  retries: process.env.TESTS_RUN_IN_CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: chromiumOptions(),
  },
});
