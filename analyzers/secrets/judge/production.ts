import { shortRef } from '#core/model/scope.ts';
import type { Criterion } from '#core/model/secret.ts';
import { isTestPath } from '#core/snapshot/role.ts';
import { COMMIT_MESSAGE, type Source } from '../source.ts';

const SAFE_FOLDER = /(?:^|\/)(tests?|__tests__|spec|fixtures|testdata|mocks|__mocks__|examples|sample|demo)\//i;
const DOCUMENT = /\.(?:mdx?|markdown|rst)$/i;
const TEST_NAME = /\.(?:test|spec)\.[^/]+$|(?:^|\/)(?:cypress\/|(?:cypress|playwright|jest|vitest)\.config\.\w+$)/;

/** Null for production code. */
function whyNotProduction(path: string): string | null {
  const folder = SAFE_FOLDER.exec(path)?.[1];
  if (folder) return `${path} is under a folder named ${folder}, so it is not production code.`;
  if (DOCUMENT.test(path)) return `${path} is documentation, not production code.`;
  return isTestPath(path) || TEST_NAME.test(path) ? `${path} belongs to the tests, not to production code.` : null;
}

export function isProduction(path: string): boolean {
  return whyNotProduction(path) === null;
}

export function judgeProduction({ path, commit }: Source): Criterion {
  if (path === COMMIT_MESSAGE) {
    const evidence = `It is in the message of commit ${shortRef(commit ?? '')}, which goes wherever the code goes.`;
    return { id: 'production', result: true, evidence };
  }
  const reason = whyNotProduction(path);
  const evidence = reason ?? `${path} is not a test, a fixture, an example or documentation.`;
  return { id: 'production', result: reason === null, evidence };
}
