import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withComplexity } from '#testing/complexity.ts';
import { Branch, findingOf, resultOf } from '#testing/team.ts';
import type { Report } from '../model/run.ts';
import type { SharedDecision } from '../sharing/format.ts';
import { writeFinding } from './write.ts';

const LEADS = 'leads: [lead@example.com]\n';
const AUTHOR = { name: 'Test author', email: 'author@example.com' };
const SUSPECT = 'export function load(source) {\n  return eval(source);\n}\n';

async function sharedOn(branch: Branch, report: Report, action: string): Promise<SharedDecision> {
  const path = (await branch.share(report)).find((name) => name.includes(action)) ?? '';
  branch.repository.commit({}, 'Share decisions');
  return JSON.parse(readFileSync(join(branch.repository.path, path), 'utf8')) as SharedDecision;
}

/** The author commits decision files under their own name, each superseding the one before. */
function craft(branch: Branch, target: SharedDecision, ...changes: Partial<SharedDecision>[]): Promise<Report> {
  let last = target.id;
  const files = changes.map((change, index) => {
    const decision = { ...target, writing: undefined, id: randomUUID(), by: AUTHOR, supersedes: [last], ...change };
    last = decision.id;
    return [`.gatehouse/decisions/crafted-${index}.json`, JSON.stringify(decision)];
  });
  return branch.submit(Object.fromEntries(files) as Record<string, string>);
}

const RING = 'ring-ring';
const ATTEMPTS: Record<string, (target: SharedDecision) => Partial<SharedDecision>[]> = {
  'an undo under its id': ({ id }) => [{ id, action: 'undone' }],
  'an undo of it': () => [{ action: 'undone' }],
  'a decision that supersedes itself': ({ id }) => [{ id: RING, action: 'open', supersedes: [RING, id] }],
  'an action that does not fit a finding': () => [{ action: 'ticked' }, { action: 'written' }, { action: 'carried' }],
  'a confirmation of their own, reopened': () => [{ action: 'confirmed' }, { action: 'open' }],
  'a dismissal, reopened': () => [{ action: 'dismissed' }, { action: 'open' }],
};

test.for(Object.entries(ATTEMPTS))('an author cannot lift what a reviewer holds by %s', async ([, attempt]) => {
  const branch = new Branch(LEADS);
  const report = await branch.submit({ 'a.js': SUSPECT });
  await branch.as('reviewer').decide(report, findingOf(report, 'code-injection').id, { action: 'confirmed' });
  const confirmation = await sharedOn(branch, report, 'confirmed');
  expect(findingOf(await craft(branch, confirmation, ...attempt(confirmation)), 'code-injection').blocks).toBe(true);

  const remark = { what: 'Wrong.', fix: '', severity: 'high', category: 'data', isQuestion: false } as const;
  writeFinding(await branch.as('reviewer').decider(), report.run.id, 'a.js', { ...remark, start: 1, end: 1 });
  const writing = await sharedOn(branch, report, 'written');
  expect(findingOf(await craft(branch, writing, ...attempt(writing)), 'written').blocks).toBe(true);
});

test('undoing a carry that was refused does not wipe the refusal', async () => {
  const branch = new Branch(LEADS);
  const report = await branch.submit({ 'a.js': withComplexity(12) });
  const { id } = findingOf(report, 'complexity');
  await branch.decide(report, id, { action: 'carried', reason: 'Later.' });
  await branch.as('lead').decide(report, id, { action: 'refused', reason: 'Now.' });
  const next = await craft(branch, await sharedOn(branch, report, 'carried'), { action: 'undone' });
  const again = await branch.decide(next, id, { action: 'carried', reason: 'Still later.' });
  expect(resultOf(again, 'review-defects')).toBe('waiting');
});
