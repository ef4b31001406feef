import { compareText } from '../model/collections.ts';
import type { Decision, DecisionAction } from '../model/decision.ts';

/** From the most lenient to the strictest. */
const STRICTNESS: DecisionAction[] = [
  'dismissed',
  'clean',
  'rotated',
  'accepted',
  'carried',
  'open',
  'confirmed',
  'found',
  'refused',
];

const NEVER = '9999';

function byStrictness(a: Decision, b: Decision): number {
  return (
    STRICTNESS.indexOf(a.action) - STRICTNESS.indexOf(b.action) ||
    (b.ceiling ?? 0) - (a.ceiling ?? 0) ||
    compareText(b.until ?? NEVER, a.until ?? NEVER) ||
    compareText(a.at, b.at) ||
    compareText(a.id, b.id)
  );
}

/** Those that nothing supersedes. There are several when people decided without knowing of each other. */
export function latestOf(decisions: readonly Decision[]): Decision[] {
  const superseded = new Set(decisions.flatMap(({ supersedes }) => supersedes));
  return decisions.filter(({ id }) => !superseded.has(id));
}

/** The decisions on one subject, with the one that stands last. Clocks play no part: of concurrent ones, the stricter wins. */
export function inOrder(decisions: readonly Decision[]): Decision[] {
  const waiting = new Map(decisions.map((decision) => [decision.id, decision]));
  const latest = latestOf([...waiting.values()]).sort(byStrictness);
  const withForebears = (id: string): Decision[] => {
    const decision = waiting.get(id);
    waiting.delete(id);
    return decision ? [...decision.supersedes.flatMap(withForebears), decision] : [];
  };
  return latest.flatMap(({ id }) => withForebears(id));
}
