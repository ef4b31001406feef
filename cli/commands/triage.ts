import type { History } from '#core/history/history.ts';
import type { DecisionAction, DismissalKind } from '#core/model/decision.ts';
import { InputError } from '#core/model/errors.ts';
import { printable } from '#core/reports/terminal.ts';
import { gateLines } from '#core/reports/text.ts';
import { reportOf } from '#core/review/report.ts';
import { decide, type Target, targetIn, whoDecides } from '#core/review/triage.ts';
import { locate, withHistory } from '../history.ts';
import { paint, printLines } from '../output.ts';

export interface TriageFlags {
  as: DecisionAction;
  reason?: string;
  kind?: DismissalKind;
}

const PAST_TENSE: Record<DecisionAction, string> = { dismissed: 'Dismissed', confirmed: 'Confirmed', open: 'Reopened' };

/** An id lasts across runs. A label means the finding that has it in the last run. */
function findTarget(history: History, repositoryId: number | null, name: string): Target {
  const run = history.runs.latestWith(repositoryId, name.toLowerCase());
  if (run) return targetIn(run, name.toLowerCase());
  const last = history.runs.latestOfRepository(repositoryId);
  const finding = last?.facts.findings.find(({ label }) => label === name.toUpperCase());
  if (last && finding) return { run: last, finding };
  throw new InputError(`No stored run of this repository has a finding ${name}. \`gatehouse check\` prints the ids.`);
}

export async function triage(names: string[], flags: TriageFlags): Promise<number> {
  const { as: action, kind, reason } = flags;
  if (kind && action !== 'dismissed') throw new InputError('--kind goes with `--as dismissed` alone.');
  await withHistory('existing', async (history) => {
    const { repository, repositoryId } = await locate(history, '.');
    const found = names.map((name) => findTarget(history, repositoryId, name));
    const targets = [...new Map(found.map((target) => [target.finding.id, target])).values()];
    decide(history, targets, { action, kind, reason }, await whoDecides(repository));
    printLines([
      ...targets.map(({ finding: { id, rule, file, line } }) =>
        printable(`${PAST_TENSE[action]} ${id}: ${rule} at ${file}:${line}`),
      ),
      '',
      ...targets.slice(0, 1).flatMap(({ run }) => gateLines(reportOf(history, run).gates, paint)),
    ]);
  });
  return 0;
}
