import { relative, resolve, sep } from 'node:path';
import { approve } from '#core/decisions/approvals.ts';
import type { StoredRun } from '#core/history/runs.ts';
import { type Approval, type ChecklistItem, SIGNED_GATES } from '#core/model/approval.ts';
import { InputError } from '#core/model/errors.ts';
import { describeScope } from '#core/model/scope.ts';
import { formatJson } from '#core/reports/json.ts';
import { describeDecision } from '#core/reports/summary.ts';
import { columns, printable } from '#core/reports/terminal.ts';
import { reportOf } from '#core/review/report.ts';
import { type Branch, deciderOn, onBranch, printOutcome } from '../deciding.ts';
import { paint, print, printLines } from '../output.ts';

function describe({ facts: { run } }: StoredRun): string {
  return `${describeScope(run.scope)}, as run ${run.id} saw it`;
}

async function record(branch: Branch, approval: Approval, done: string): Promise<void> {
  const [run] = branch.runs;
  approve(await deciderOn(branch), run, approval);
  printOutcome(branch.history, run, [`${done}: ${describe(run)}.`]);
}

/** As typed from the current folder, or as a report prints it. */
function migrationPath({ repository, runs: [{ facts }] }: Branch, typed: string): string {
  const fromHere = relative(repository.root, resolve(typed)).replaceAll(sep, '/');
  return facts.lockWindows.some(({ file }) => file === fromHere) ? fromHere : typed;
}

export function sign(name: string, file: string | undefined, { reason }: { reason?: string }): Promise<number> {
  if (name === 'lock-window') {
    if (file === undefined)
      throw new InputError('Name the migration: `gatehouse sign lock-window FILE --reason TEXT`.');
    return onBranch((branch) =>
      record(
        branch,
        { type: 'lock-window', file: migrationPath(branch, file), reason },
        `Signed a lock window for ${file}`,
      ),
    );
  }
  const gate = SIGNED_GATES.find((id) => id === name);
  if (!gate || file !== undefined)
    throw new InputError(
      `What can be signed is ${SIGNED_GATES.join(', ')} and \`lock-window FILE\`. The other gates are automatic.`,
    );
  return onBranch((branch) => record(branch, { type: 'sign', gate, reason }, `Signed ${gate}`));
}

export function tick(item: string, { note, reason = note }: { note?: string; reason?: string }): Promise<number> {
  return onBranch((branch) => record(branch, { type: 'tick', item, reason }, `Ticked ${item}`));
}

export function nextRound(): Promise<number> {
  return onBranch(async (branch) => {
    const [run] = branch.runs;
    approve(await deciderOn(branch), run, { type: 'next-round' });
    printLines([`The next run starts round ${run.facts.run.round + 1}.`]);
  });
}

function rowsOf({ id, question, why, tick: made }: ChecklistItem): string[][] {
  const mark = made ? paint('green', '[x]') : '[ ]';
  return [
    [mark, paint('bold', id), printable(question)],
    ['', '', paint('dim', made ? describeDecision(made) : why)],
  ];
}

export function checklist({ format }: { format: 'text' | 'json' }): Promise<number> {
  return onBranch(({ history, runs: [run] }) => {
    const items = reportOf(history, run).checklist;
    if (format === 'json') print(formatJson({ checklist: items }));
    else printLines(items.length > 0 ? columns(items.flatMap(rowsOf)) : ['The last run asks nothing of its reviewer.']);
  });
}
