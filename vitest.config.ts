import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/fixtures/**', '.cache/**', 'release/**'],
    setupFiles: ['testing/isolate.ts'],
    // Most tests wait for child processes, so no core need be kept free.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
