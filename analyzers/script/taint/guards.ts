import { SHALLOW_TEST } from './conditions.ts';
import type { Invocation } from './sites.ts';
import type { PathState } from './state.ts';
import { VALIDATED } from './taint.ts';
import { taintsIn } from './value.ts';

const VALIDATION =
  /^(?:includes|has|hasOwn|hasOwnProperty|indexOf|test|(?:safeP|p)arse(?:Async)?|(?:is|assert|validate|check|ensure|verify)(?:[A-Z_]\w*)?)$/;
const PARSERS = /^(?:JSON|Date|url:|qs:|querystring:|path:)/;
const AUTHORISATION =
  /^(?:can|may|require|assert|ensure|verify|check)(?:[A-Z_]|$)|authori[sz]|permi(?:t|ssion)|access|owns|owner|member|allowed|^(?:equals|includes|has)$/i;

/** Records what a call checks. Which way the check goes is not known, so it holds from here on. */
export function applyGuards({ name, method, receiver, values }: Invocation, state: PathState): void {
  const isOwnMethod = taintsIn(receiver).some(({ kind }) => kind === 'request');
  if (VALIDATION.test(method) && !SHALLOW_TEST.test(method) && !PARSERS.test(name)) {
    for (const value of values) state.check(value, VALIDATED);
  }
  if (AUTHORISATION.test(method)) for (const value of values) state.check(value, ['identity']);
  if (/^(?:match|every)$/.test(method)) state.check(receiver, VALIDATED);
  if (isOwnMethod && /^(?:startsWith|includes|indexOf|endsWith)$/.test(method)) state.check(receiver, ['path', 'url']);
}
