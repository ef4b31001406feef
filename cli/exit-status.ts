import { type GateResult, worstResult } from '#core/model/gate.ts';

export const ENGINE_FAILED = 2;
export const BAD_INPUT = 3;

const BY_RESULT: Record<GateResult, number> = { pass: 0, fail: 1, waiting: 1, incomplete: 2 };

export function exitStatusOf(gates: readonly { result: GateResult }[]): number {
  return BY_RESULT[worstResult(gates)];
}
