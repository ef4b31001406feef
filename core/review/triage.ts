import { randomUUID } from 'node:crypto';
import { readUser, type Repository } from '../git/repository.ts';
import type { History } from '../history/history.ts';
import type { StoredRun } from '../history/runs.ts';
import { type Decision, type DecisionAction, type DismissalKind, kindNamedIn, type Person } from '../model/decision.ts';
import { InputError } from '../model/errors.ts';
import type { FindingFacts } from '../model/finding.ts';
import { resultOf, type SecretFacts } from '../model/secret.ts';
import { maskKnownValues } from '../secrets/typed.ts';
import type { Analyzer } from './analyzer.ts';
import { maskTyped } from './masking.ts';

export interface Verdict {
  action: DecisionAction;
  kind?: DismissalKind | undefined;
  reason?: string | undefined;
}

/** A finding or a secret candidate of a run. */
export interface Target {
  run: StoredRun;
  subject: FindingFacts | SecretFacts;
}

/** A found secret is also a finding, so the words for findings work on it too. */
const AS_VERDICT: Partial<Record<DecisionAction, DecisionAction>> = { dismissed: 'clean', confirmed: 'found' };
const VERDICTS = new Set<DecisionAction>(['clean', 'found', 'rotated']);

export async function whoDecides(repository: Repository | null): Promise<Person> {
  const user = await readUser(repository);
  if (user) return user;
  throw new InputError(
    'A decision records who made it, and git has no identity here. ' +
      'Set one with `git config --global user.name NAME` and `git config --global user.email EMAIL`.',
  );
}

export function subjectsOf({ facts }: StoredRun): Target['subject'][] {
  return [...facts.findings, ...facts.secrets];
}

export function targetIn(run: StoredRun, id: string): Target {
  const subject = subjectsOf(run).find((candidate) => candidate.id === id);
  if (!subject) throw new InputError(`Run ${run.facts.run.id} has no finding or secret candidate ${id}.`);
  return { run, subject };
}

function actionOn({ subject }: Target, action: DecisionAction): DecisionAction {
  if ('engineVerdict' in subject) return AS_VERDICT[action] ?? action;
  if (!VERDICTS.has(action)) return action;
  throw new InputError(
    `${subject.id} is a finding, and "${action}" is a verdict on a secret candidate. Dismiss or confirm it.`,
  );
}

function termsOf(
  target: Target,
  verdict: Verdict,
  reason: string,
): Pick<Decision, 'action' | 'kind' | 'reason' | 'ceiling'> {
  const action = actionOn(target, verdict.action);
  const kind = verdict.action === 'dismissed' ? (verdict.kind ?? kindNamedIn(reason)) : null;
  if (kind === null && reason === '') {
    if (action === 'dismissed')
      throw new InputError('Dismissing takes a reason: false positive, accepted risk or won’t fix.');
    if (VERDICTS.has(action)) throw new InputError(`Marking a candidate ${action} takes a reason.`);
  }
  const measure = 'measure' in target.subject ? target.subject.measure : null;
  return { action, kind, reason, ceiling: action === 'dismissed' && measure ? measure.value : null };
}

function withoutKnownValues(history: History, targets: readonly Target[], reason: string): string {
  const secrets = [...new Set(targets.map(({ run }) => run))].flatMap(({ facts }) => facts.secrets);
  // A placeholder is no secret, and the reason may well name it.
  const ids = new Set(secrets.filter((secret) => resultOf(secret, 'real') !== false).map(({ id }) => id));
  return ids.size === 0 ? reason : maskKnownValues(reason, history.secretKey(), ids);
}

export interface Decider {
  by: Person;
  /** They hide whatever looks like a secret in the typed reason. */
  analyzers: readonly Analyzer[];
}

/** Records one decision per target: all of them, or none. */
export function decide(
  history: History,
  targets: readonly Target[],
  verdict: Verdict,
  { by, analyzers }: Decider,
): Decision[] {
  const reason = maskTyped(analyzers, withoutKnownValues(history, targets, verdict.reason?.trim() ?? ''));
  const at = new Date().toISOString();
  return history.write(() =>
    targets.map((target) => {
      const { repositoryId } = target.run;
      const subject = target.subject.id;
      const supersedes = history.decisions.latestId(repositoryId, subject);
      const decision = { id: randomUUID(), subject, ...termsOf(target, verdict, reason), by, at, supersedes };
      history.decisions.add(repositoryId, decision);
      history.runs.outdateSummaries(repositoryId, subject);
      return decision;
    }),
  );
}
