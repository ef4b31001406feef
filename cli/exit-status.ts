import { isAtLeast, type Level } from '#core/model/change.ts';
import { type GateResult, worstResult } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';

export const ENGINE_FAILED = 2;
export const BAD_INPUT = 3;

const BY_RESULT: Record<GateResult, number> = { pass: 0, fail: 1, waiting: 1, incomplete: 2 };

/** With `failOn`, the level decides between 0 and 1 in place of the gates. A gap in the checks is still 2. */
export function exitStatusOf({ gates, check }: Report, failOn: Level | undefined): number {
  if (failOn === undefined) return BY_RESULT[worstResult(gates)];
  if (isAtLeast(check.level, failOn)) return BY_RESULT.fail;
  const hasGap = gates.some(({ conditions }) => conditions.some(({ result }) => result === 'incomplete'));
  return BY_RESULT[hasGap ? 'incomplete' : 'pass'];
}
