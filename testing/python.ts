import { existsSync } from 'node:fs';
import type { TestContext } from 'vitest';
import { pythonToolPath } from '../scripts/python.js';
import { missingTool } from './tools.ts';

/** The path of a program in the virtual environment that `npm test` sets up, or null where it is missing. */
function pythonTool(name: string): string | null {
  const path = pythonToolPath(name);
  return existsSync(path) ? path : null;
}

/** The same, but a missing program skips the test with the reason, and fails it in CI. */
export function needPythonTool(name: string, context: Pick<TestContext, 'skip'>): string {
  const reason = `${name} is not installed in .cache/python, where \`npm test\` puts it`;
  return pythonTool(name) ?? missingTool(reason, context);
}
