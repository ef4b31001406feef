import { type Condition, type Gate, GATE_TITLES } from '#core/model/gate.ts';
import type { Route } from './route.ts';

export const PROBES_SECTION = 'probes';

function findingsHolding(conditions: readonly Condition[]): Set<string> {
  return new Set(conditions.flatMap(({ heldBy }) => heldBy.findings));
}

export function countHolders(conditions: readonly Condition[]): number {
  return new Set(conditions.flatMap(({ heldBy }) => [...heldBy.findings, ...heldBy.secrets])).size;
}

/** Where to see what holds a gate, or one of its conditions: its secrets, its findings, its probes, else the gate itself. */
export function routeToHolders(gate: Gate, condition?: Condition): Route {
  const conditions = condition ? [condition] : gate.conditions;
  const [secret] = conditions.flatMap(({ heldBy }) => heldBy.secrets);
  if (secret !== undefined) return { screen: 'secrets', secret };
  if (findingsHolding(conditions).size > 0) {
    return { screen: 'review', held: condition ? `${gate.id}/${condition.id}` : gate.id };
  }
  const isHeldByProbes = conditions.some(({ heldBy }) => heldBy.probes.length > 0);
  return { screen: 'overview', section: isHeldByProbes ? PROBES_SECTION : gate.id };
}

export interface Holders {
  title: string;
  findings: Set<string>;
}

/** Reads a route's `held`. */
export function resolveHolders(gates: readonly Gate[], held: string | undefined): Holders | null {
  const [gateId, conditionId] = held?.split('/') ?? [];
  const gate = gates.find(({ id }) => id === gateId);
  if (!gate) return null;
  const condition = gate.conditions.find(({ id }) => id === conditionId);
  return {
    title: condition?.title ?? GATE_TITLES[gate.id],
    findings: findingsHolding(condition ? [condition] : gate.conditions),
  };
}
