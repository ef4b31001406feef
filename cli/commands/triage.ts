import { builtInAnalyzers } from '#analyzers/built-in.ts';
import type { History } from '#core/history/history.ts';
import type { DecisionAction, DismissalKind } from '#core/model/decision.ts';
import { InputError } from '#core/model/errors.ts';
import { printable } from '#core/reports/terminal.ts';
import { gateLines } from '#core/reports/text.ts';
import { reportOf } from '#core/review/report.ts';
import { decide, subjectsOf, type Target, targetIn, whoDecides } from '#core/review/triage.ts';
import { locate, withHistory } from '../history.ts';
import { paint, printLines } from '../output.ts';

export interface TriageFlags {
  as: DecisionAction;
  reason?: string;
  kind?: DismissalKind;
}

const PAST_TENSE: Record<DecisionAction, string> = {
  dismissed: 'Dismissed',
  confirmed: 'Confirmed',
  open: 'Reopened',
  clean: 'Marked clean',
  found: 'Marked found',
  rotated: 'Marked rotated',
};

/** An id lasts across runs. A label means the finding that has it in the last run. */
function findTarget(history: History, repositoryId: number | null, name: string): Target {
  const run = history.runs.latestWith(repositoryId, name.toLowerCase());
  if (run) return targetIn(run, name.toLowerCase());
  const last = history.runs.latestOfRepository(repositoryId);
  const subject = last && subjectsOf(last).find(({ label }) => label === name.toUpperCase());
  if (last && subject) return { run: last, subject };
  throw new InputError(
    `No stored run of this repository has a finding or secret candidate ${name}. \`gatehouse check\` prints the ids.`,
  );
}

export async function triage(names: string[], flags: TriageFlags): Promise<number> {
  const { as: action, kind, reason } = flags;
  if (kind && action !== 'dismissed') throw new InputError('--kind goes with `--as dismissed` alone.');
  await withHistory('existing', async (history) => {
    const { repository, repositoryId } = await locate(history, '.');
    const found = names.map((name) => findTarget(history, repositoryId, name));
    const targets = [...new Map(found.map((target) => [target.subject.id, target])).values()];
    const decider = { by: await whoDecides(repository), analyzers: builtInAnalyzers };
    const decisions = decide(history, targets, { action, kind, reason }, decider);
    printLines([
      ...targets.map(({ subject: { id, rule, file, line } }, index) =>
        printable(`${PAST_TENSE[decisions[index]?.action ?? action]} ${id}: ${rule} at ${file}:${line}`),
      ),
      '',
      ...targets.slice(0, 1).flatMap(({ run }) => gateLines(reportOf(history, run).gates, paint)),
    ]);
  });
  return 0;
}
