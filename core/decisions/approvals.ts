import type { RunFacts, StoredRun } from '../history/runs.ts';
import type { Approval, ChecklistItem, SignedGate, SignOffs } from '../model/approval.ts';
import type { Decision } from '../model/decision.ts';
import { InputError } from '../model/errors.ts';
import { actsAsLead } from '../model/team.ts';
import { type Ledger, signOffKey, tickKey } from './ledger.ts';
import { type Decider, record, type Terms } from './record.ts';

export function signOffsOf(facts: RunFacts, ledger: Ledger): SignOffs {
  const signed = (gate: SignedGate): Decision[] =>
    ledger.on(signOffKey(facts, gate)).filter(({ action }) => action === 'signed');
  return {
    'review-judgement': signed('review-judgement').at(-1) ?? null,
    engineering: signed('engineering').findLast(({ by }) => actsAsLead(facts.team, by)) ?? null,
  };
}

export function checklistOf(facts: RunFacts, ledger: Ledger): ChecklistItem[] {
  const tickOn = (id: string): Decision | undefined =>
    ledger.on(tickKey(facts, id)).findLast(({ action }) => action === 'ticked');
  return facts.questions.map((question) => ({ ...question, tick: tickOn(question.id) ?? null }));
}

/** Whoever starts the next round closes the round of this run. */
export function roundKey({ run }: RunFacts): string {
  return `round/${run.id}`;
}

function lockWindowKey({ lockWindows }: RunFacts, file: string, reason: string): string {
  const window = lockWindows.find((candidate) => candidate.file === file);
  const known = lockWindows.length > 0 ? ` These have: ${lockWindows.map((other) => other.file).join(', ')}.` : '';
  if (!window) throw new InputError(`${file} has no locking statement in the last run.${known}`);
  if (reason === '') throw new InputError('A lock window takes a reason, such as when the migration will run.');
  return window.key;
}

function itemKey(facts: RunFacts, item: string): string {
  const question = facts.questions.find(({ id }, index) => id === item.toLowerCase() || String(index + 1) === item);
  if (question) return tickKey(facts, question.id);
  throw new InputError(
    `The checklist has no item ${item}. Its items are ${facts.questions.map(({ id }) => id).join(', ')}.`,
  );
}

function subjectAndAction(facts: RunFacts, approval: Approval, reason: string): [string, Terms['action']] {
  switch (approval.type) {
    case 'sign':
      return [signOffKey(facts, approval.gate), 'signed'];
    case 'lock-window':
      return [lockWindowKey(facts, approval.file, reason), 'signed'];
    case 'tick':
      return [itemKey(facts, approval.item), 'ticked'];
    case 'next-round':
      return [roundKey(facts), 'closed'];
  }
}

export function approve(decider: Decider, run: StoredRun, approval: Approval): Decision[] {
  const { team } = run.facts;
  const needsLead = approval.type === 'lock-window' || (approval.type === 'sign' && approval.gate === 'engineering');
  if (needsLead && !actsAsLead(team, decider.by))
    throw new InputError(`Only a lead can sign this: ${team.leads.join(', ')}.`);
  const reason = approval.reason?.trim() ?? '';
  const [subject, action] = subjectAndAction(run.facts, approval, reason);
  return record(decider, [{ run, subject, terms: () => ({ action, reason }) }]);
}
