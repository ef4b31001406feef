import { builtInAnalyzers } from '#analyzers/built-in.ts';
import { openRepository } from '#core/git/repository.ts';
import { homeFolder } from '#core/history/home.ts';
import { messageOf } from '#core/model/errors.ts';
import type { Finding } from '#core/model/finding.ts';
import { leavesGap } from '#core/model/probe.ts';
import type { Report } from '#core/model/run.ts';
import { SECRET_RULE } from '#core/model/secret.ts';
import { count, listSome } from '#core/model/wording.ts';
import { pluginFolders } from '#core/plugins/discover.ts';
import { findingLines } from '#core/reports/text-findings.ts';
import { withHistory } from '../history.ts';
import { paint, printLines, say } from '../output.ts';
import { cancelled, runUntilSignalled } from '../review.ts';

const STOP = 1;

async function reviewStaged(save: boolean): Promise<Report | NodeJS.Signals> {
  const repository = await openRepository('.');
  const setting = { repository, analyzers: builtInAnalyzers, plugins: pluginFolders(homeFolder()), save };
  return withHistory(save ? 'create' : 'existing', (history) =>
    runUntilSignalled({ ...setting, scope: { mode: 'staged' }, history }),
  );
}

/** A found secret has a finding, which is an S2 where its risk is not high. */
function stopsCommit({ blocks, grade, rule }: Finding): boolean {
  return blocks && (grade === 'S1' || rule === SECRET_RULE);
}

function sayWhatPasses({ findings, secrets, probes }: Report): void {
  const blocking = findings.filter(({ blocks }) => blocks).length;
  const undecided = secrets.filter(({ verdict }) => verdict === 'undecided').length;
  const gaps = probes.filter(leavesGap).map(({ id }) => id);
  const remarks = [
    ...(blocking > 0 ? [count(blocking, 'S2 finding')] : []),
    ...(undecided > 0 ? [count(undecided, 'undecided secret candidate')] : []),
    ...(gaps.length > 0 ? [`no full result from ${listSome(gaps)}`] : []),
  ];
  if (remarks.length === 0) return;
  say(
    `gatehouse: The commit goes on, with ${remarks.join(' and ')}. \`gatehouse check --commit HEAD\` has the details.`,
  );
}

function printStop({ findings }: Report): void {
  const stopping = findings.filter(stopsCommit);
  const [first] = stopping;
  const verdict = first?.rule === SECRET_RULE ? 'clean' : 'dismissed';
  printLines([
    ...findingLines(stopping, { paint, isVerbose: false }),
    `${paint(['bold', 'red'], 'Gatehouse stopped this commit.')} Mend the above and stage it, or record why it is wrong:`,
    `  gatehouse triage ${first?.id} --as ${verdict} --reason "…"`,
    '`git commit --no-verify` skips this check.',
  ]);
}

function sayFailure(consequence: string): (error: unknown) => null {
  return (error) => {
    say(`gatehouse: ${messageOf(error)}\n${consequence}`);
    return null;
  };
}

/** Only a run that stops the commit is stored: `triage` needs it, and the others would displace the branch's last run. */
export async function preCommit(): Promise<number> {
  const report = await reviewStaged(false).catch(sayFailure('This commit was not reviewed.'));
  if (report === null) return 0;
  if (typeof report === 'string') return cancelled(report);
  if (!report.findings.some(stopsCommit)) {
    sayWhatPasses(report);
    return 0;
  }
  const stored = await reviewStaged(true).catch(sayFailure('This run was not stored, so `triage` will not know it.'));
  if (typeof stored === 'string') return cancelled(stored);
  printStop(stored?.findings.some(stopsCommit) ? stored : report);
  return STOP;
}
