import { SHALLOW_TEST } from './conditions.ts';
import type { Invocation } from './sites.ts';
import type { PathState } from './state.ts';
import { type Hazard, VALIDATED } from './taint.ts';

const VALIDATION =
  /^(?:includes|has|hasOwn|hasOwnProperty|indexOf|test|(?:safeP|p)arse(?:Async)?|(?:is|assert|validate|check|ensure|verify)(?:[A-Z_]\w*)?)$/;
const PARSERS = /^(?:JSON|Date|url:|qs:|querystring:|path:)/;
const AUTHORISATION =
  /^(?:can|may|require|assert|ensure|verify|check)(?:[A-Z_]|$)|authori[sz]|permi(?:t|ssion)|access|owns|owner|member|allowed|^(?:equals|includes|has)$/i;

/** Records what a call checks. Which way the check goes is not known, so it holds from here on. */
export function applyGuards(call: Invocation, state: PathState): void {
  const { name, method, receiver, values } = call;
  if (VALIDATION.test(method) && !SHALLOW_TEST.test(method) && !PARSERS.test(name)) {
    for (const value of values) state.check(value, VALIDATED);
  }
  if (AUTHORISATION.test(method)) for (const value of values) state.check(value, ['identity']);
  if (method.startsWith('validat')) for (const { role } of values) state.checkRequest(role?.handler, VALIDATED);
  state.check(receiver, hazardsTestedBy(call));
}

/** What a method of the value itself tests. A pattern that only looks for a word in it vets nothing. */
function hazardsTestedBy({ method, values: [pattern] }: Invocation): readonly Hazard[] {
  if (method === 'match') return /^\/[^^]*$/.test(pattern?.text ?? '') ? [] : VALIDATED;
  if (method === 'every') return VALIDATED;
  return /^(?:startsWith|includes|indexOf|endsWith)$/.test(method) ? ['path', 'url'] : [];
}
