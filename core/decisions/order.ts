import { compareText } from '../model/collections.ts';
import type { Decision, DecisionAction } from '../model/decision.ts';
import { isSamePerson } from '../model/team.ts';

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

/** As if the undone ones had never been made. An undo counts only where it comes from the decision's own maker. */
export function withoutUndone(decisions: readonly Decision[]): readonly Decision[] {
  const undos = decisions.filter(({ action }) => action === 'undone');
  if (undos.length === 0) return decisions;
  const isUndone = ({ id, by }: Decision): boolean =>
    undos.some((undo) => undo.supersedes.includes(id) && isSamePerson(undo.by, by));
  const gone = new Map([...undos, ...decisions.filter(isUndone)].map(({ id, supersedes }) => [id, supersedes]));
  const forebearsOf = (supersedes: readonly string[]): string[] => {
    // A set takes what is added while it is walked, and never the same twice.
    const reached = new Set(supersedes);
    for (const id of reached) for (const earlier of gone.get(id) ?? []) reached.add(earlier);
    return [...reached].filter((id) => !gone.has(id));
  };
  return decisions
    .filter(({ id }) => !gone.has(id))
    .map((decision) => ({ ...decision, supersedes: forebearsOf(decision.supersedes) }));
}

/** What teammates have yet to hear of. A decision that was undone before they heard of it is no news. */
export function unsharedOf(local: readonly Decision[], shared: ReadonlySet<string>): Decision[] {
  const unshared = local.filter(({ id }) => !shared.has(id));
  const undos = unshared.filter(
    ({ action, supersedes }) => action === 'undone' && !supersedes.some((id) => shared.has(id)),
  );
  const moot = new Set(undos.flatMap(({ id, supersedes }) => [id, ...supersedes]));
  return unshared.filter(({ id }) => !moot.has(id));
}

/** The decisions on one subject, with the one that stands last. Clocks play no part: of concurrent ones, the stricter wins. */
export function inOrder(decisions: readonly Decision[]): Decision[] {
  const waiting = new Map(withoutUndone(decisions).map((decision) => [decision.id, decision]));
  const latest = latestOf([...waiting.values()]).sort(byStrictness);
  const withForebears = (id: string): Decision[] => {
    const decision = waiting.get(id);
    waiting.delete(id);
    return decision ? [...decision.supersedes.flatMap(withForebears), decision] : [];
  };
  return latest.flatMap(({ id }) => withForebears(id));
}
