import type { ChecklistItem } from '../model/approval.ts';
import type { Decision } from '../model/decision.ts';
import type { Finding } from '../model/finding.ts';
import { type Condition, type Gate, worstResult } from '../model/gate.ts';
import { count, listSome } from '../model/wording.ts';
import { condition, placesOf } from './conditions.ts';

// The conditions that people, not analyzers, have to meet.

export function signed(id: string, title: string, signOff: Decision | null): Condition {
  if (!signOff) return condition(id, title, ['waiting', 'Nobody has signed this version of the change.']);
  return condition(id, title, ['pass', `Signed by ${signOff.by.name} on ${signOff.at.slice(0, 10)}.`]);
}

export function allTicked(checklist: readonly ChecklistItem[]): Condition {
  const open = checklist.filter(({ tick }) => tick === null).map(({ id }) => id);
  const [id, title] = ['checklist-ticked', 'Every checklist item is ticked'];
  return condition(
    id,
    title,
    open.length === 0 ? ['pass', 'All are ticked.'] : ['waiting', `Not ticked: ${listSome(open)}.`],
  );
}

export function allAccepted(findings: readonly Finding[]): Condition {
  const waiting = findings.filter(({ carry }) => carry?.state === 'waiting');
  const [id, title] = ['carries-accepted', 'A lead accepted every carry'];
  if (waiting.length === 0) return condition(id, title, ['pass', 'None waits.']);
  const detail = `${count(waiting.length, 'carry waits', 'carries wait')} for a lead: ${placesOf(waiting)}.`;
  return condition(id, title, ['waiting', detail], { findings: waiting });
}

export function allPass(gates: readonly Gate[]): Condition {
  const held = gates.filter(({ result }) => result !== 'pass').map(({ id, result }) => `${id} (${result})`);
  return condition('other-gates-pass', 'Every other gate passes', [
    worstResult(gates),
    held.length === 0 ? 'All pass.' : `Held: ${held.join(', ')}.`,
  ]);
}
