import type { Decision } from '../model/decision.ts';
import type { Finding, FindingFacts } from '../model/finding.ts';

/** Oldest first, by subject. */
export type DecisionsBySubject = ReadonlyMap<string, Decision[]>;

function isOutgrown(decision: Decision, { measure }: FindingFacts): boolean {
  return measure !== null && decision.ceiling !== null && measure.value > decision.ceiling;
}

function lastWordOn(subject: string | null, decisions: DecisionsBySubject): Decision | null {
  const decision = subject === null ? undefined : decisions.get(subject)?.at(-1);
  return decision && decision.action !== 'open' ? decision : null;
}

export function applyDecisions(facts: FindingFacts, decisions: DecisionsBySubject): Finding {
  const own = decisions.get(facts.id) ?? [];
  const last = lastWordOn(facts.id, decisions);
  const lapsed = last && isOutgrown(last, facts) ? last : null;
  const action = lapsed ? undefined : last?.action;
  const isSuppressed = facts.suppression !== null && own.length === 0;
  const status = action === 'dismissed' || isSuppressed ? 'dismissed' : 'open';
  const confirmed = action === 'confirmed';
  const hint = own.length === 0 ? lastWordOn(facts.replaces, decisions) : lapsed;
  return { ...facts, status, confirmed, blocks: status === 'open' && canBlock(facts, confirmed), decisions: own, hint };
}

function canBlock({ origin, grade, confidence }: FindingFacts, isConfirmed: boolean): boolean {
  return origin === 'new' && grade !== 'S3' && (confidence === 'proved' || isConfirmed);
}
