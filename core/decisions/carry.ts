import type { Carry, CarryState } from '../model/carry.ts';
import type { Decision } from '../model/decision.ts';
import type { FindingFacts } from '../model/finding.ts';
import { isSamePerson, type Team, whyNotRule } from '../model/team.ts';
import { today } from '../text/dates.ts';

function isRuling({ action }: Decision): boolean {
  return action === 'accepted' || action === 'refused';
}

/** A shared file can claim anything, so a ruling counts only if it answers a carry and its maker was allowed to. */
export function withoutVoidRulings(decisions: readonly Decision[], team: Team, file: string): Decision[] {
  return decisions.filter((decision, index) => {
    if (!isRuling(decision)) return true;
    const request = decisions.slice(0, index).findLast(({ action }) => action === 'carried');
    return request !== undefined && whyNotRule(team, request, file, decision.by) === null;
  });
}

export function isOutgrown({ ceiling }: Decision, { measure }: FindingFacts): boolean {
  return measure !== null && ceiling !== null && measure.value > ceiling;
}

function stateOf(last: Decision, facts: FindingFacts): CarryState {
  if (last.action === 'refused') return 'refused';
  if (isOutgrown(last, facts)) return 'outgrown';
  if (last.action === 'carried') return 'waiting';
  return last.until !== null && last.until < today() ? 'expired' : 'accepted';
}

/** Null unless the breach's last decision is a carry or a ruling on one. The engine records a carry and never grants it. */
export function carryOf(facts: FindingFacts, decisions: readonly Decision[]): Carry | null {
  const last = decisions.at(-1);
  const request = decisions.findLast(({ action }) => action === 'carried');
  if (!facts.measure || !last || !request || (last !== request && !isRuling(last))) return null;
  const ruling = last === request ? null : last;
  return {
    state: stateOf(last, facts),
    request,
    ruling,
    followsRefusal: ruling === null && decisions.findLast(isRuling)?.action === 'refused',
    isSelfApproved: ruling?.action === 'accepted' && isSamePerson(ruling.by, request.by),
  };
}
