import { existsSync } from 'node:fs';
import type { ApprovalInput, DecisionInput, DecisionOutcome } from '../contract/contract.ts';
import { approve } from '../decisions/approvals.ts';
import { type Decider, deciderIn } from '../decisions/record.ts';
import { decide, targetIn } from '../decisions/triage.ts';
import { findRepository, type Repository } from '../git/repository.ts';
import type { History } from '../history/history.ts';
import type { StoredRun } from '../history/runs.ts';
import type { Shared } from '../model/approval.ts';
import { InputError } from '../model/errors.ts';
import type { Analyzer } from '../review/analyzer.ts';
import { reportOf } from '../review/report.ts';
import { share } from '../sharing/share.ts';

type Workings = Omit<Decider, 'by'>;

/** Null once it is gone. Its runs can still be decided on. */
async function repositoryOf({ facts }: StoredRun): Promise<Repository | null> {
  const path = facts.run.repository?.path;
  return path !== undefined && existsSync(path) ? findRepository(path) : null;
}

async function deciderOn(run: StoredRun, history: History, analyzers: readonly Analyzer[]): Promise<Decider> {
  return deciderIn(await repositoryOf(run), history, analyzers);
}

function outcomeOf(
  history: History,
  run: StoredRun,
  isChanged: (subject: { id: string; file: string }) => boolean,
): DecisionOutcome {
  const { findings, secrets, gates, check, signOffs, checklist, sharing } = reportOf(history, run);
  return {
    findings: findings.filter(isChanged),
    secrets: secrets.filter(isChanged),
    gates,
    check,
    signOffs,
    checklist,
    sharing,
  };
}

export async function recordDecision(
  { history, analyzers }: Workings,
  { runId, ids, ...verdict }: DecisionInput,
): Promise<DecisionOutcome> {
  const run = history.runs.get(runId);
  const decided = new Set(ids);
  const targets = [...decided].map((id) => targetIn(run, id));
  decide(await deciderOn(run, history, analyzers), targets, verdict);
  return outcomeOf(history, run, ({ id }) => decided.has(id));
}

export async function recordApproval(
  { history, analyzers }: Workings,
  { runId, approval }: ApprovalInput,
): Promise<DecisionOutcome> {
  const run = history.runs.get(runId);
  approve(await deciderOn(run, history, analyzers), run, approval);
  return outcomeOf(history, run, ({ file }) => approval.type === 'lock-window' && file === approval.file);
}

export async function shareRun({ history, analyzers }: Workings, runId: string): Promise<Shared> {
  const run = history.runs.get(runId);
  const repository = await repositoryOf(run);
  if (!repository) throw new InputError('Decisions are shared in a work tree, and this run has none.');
  return share({ repository, history, analyzers }, [run]);
}
