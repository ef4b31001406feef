import type { TestContext } from 'vitest';

/** Skips the test with the reason, and fails it in CI. */
export function missingTool(reason: string, { skip }: Pick<TestContext, 'skip'>): never {
  if (process.env.TESTS_RUN_IN_CI) throw new Error(`${reason}. CI must have it.`);
  return skip(reason);
}
