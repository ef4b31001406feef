import { sum } from '../model/collections.ts';
import { type Gate, type GateResult, worstResult } from '../model/gate.ts';
import { type Comparison, isEmpty, type Report } from '../model/run.ts';
import { describeScope } from '../model/scope.ts';
import { count } from '../model/wording.ts';
import { columns, type Paint, printable } from './terminal.ts';
import { findingLines, type TextOptions } from './text-findings.ts';
import { secretLines } from './text-secrets.ts';

const RESULT_MARKS = {
  pass: ['green', '✓'],
  fail: ['red', '✗'],
  incomplete: ['yellow', '?'],
  waiting: ['yellow', '◷'],
} as const;

export function paintResult(result: GateResult, paint: Paint): string {
  const [colour, mark] = RESULT_MARKS[result];
  return paint(['bold', colour], `${mark} ${result}`);
}

function heading({ run, files }: Report, paint: Paint): string {
  const size = `${count(files.length, 'file')}, +${sum(files.map(({ added }) => added))} −${sum(files.map(({ deleted }) => deleted))}`;
  const parts = [run.branch, describeScope(run.scope), size, `round ${run.round}`].filter(Boolean);
  return `${paint('bold', run.repository?.name ?? 'Gatehouse')} ${paint('dim', `· ${parts.join(' · ')}`)}`;
}

/** Everything that was not looked at, so that a pass says what it covers. */
function gapLines({ files, probes, notes }: Report, paint: Paint): string[] {
  const unread = new Map([
    ...probes.flatMap((probe) => probe.notAnalysed.map(({ path, reason }) => [path, reason] as const)),
    ...files.flatMap(({ path, skipped }) => (skipped === null ? [] : [[path, skipped] as const])),
  ]);
  const unplanned = files.filter(({ role }) => role === 'generated' || role === 'ignored').length;
  const lines = [
    ...probes
      .filter(({ status }) => status !== 'ran')
      .map(({ id, status, reason }) => `Probe ${id} (${status}): ${reason}`),
    ...[...unread].map(([path, reason]) => `Not analysed: ${path}. ${reason}`),
    ...(unplanned > 0 ? [`Rules left out ${count(unplanned, 'generated or ignored file')}.`] : []),
    ...notes,
  ];
  return lines.length > 0 ? [paint('bold', 'Notes'), ...lines.map((line) => ` ${printable(line)}`), ''] : [];
}

export function gateLines(gates: readonly Gate[], paint: Paint): string[] {
  const rows = gates.flatMap(({ id, result, conditions }) => {
    const [first = '', ...others] = conditions
      .filter(({ holds }) => !holds)
      .map((unmet) => printable(`${unmet.id}: ${unmet.detail}`));
    return [[paintResult(result, paint), id, first], ...others.map((other) => ['', '', other])];
  });
  return columns(rows, ' ');
}

function describeComparison({ new: added, fixed, notChecked }: Comparison): string {
  const unchecked = notChecked.length > 0 ? `, ${notChecked.length} not checked` : '';
  return `Since the last run: ${added.length} new, ${fixed.length} fixed${unchecked}.`;
}

function footer({ run, gates, probes, sinceLastRun }: Report, paint: Paint): string {
  const ran = probes.filter(({ status }) => status === 'ran');
  const read = new Set(ran.flatMap(({ files }) => files));
  const coverage = `${count(ran.length, 'probe')} ran on ${count(read.size, 'file')} in ${run.durationMs} ms.`;
  const parts = [coverage, sinceLastRun && describeComparison(sinceLastRun)].filter(Boolean);
  return `${paintResult(worstResult(gates), paint)}  ${paint('dim', parts.join(' '))}`;
}

export function formatText(report: Report, options: TextOptions): string {
  const { paint } = options;
  if (isEmpty(report)) return `There is nothing to review in ${printable(describeScope(report.run.scope))}.\n`;
  const lines = [
    heading(report, paint),
    '',
    ...findingLines(report.findings, options),
    ...secretLines(report.secrets, options),
    ...gapLines(report, paint),
    paint('bold', 'Gates'),
    ...gateLines(report.gates, paint),
    '',
    footer(report, paint),
  ];
  return `${lines.join('\n')}\n`;
}
