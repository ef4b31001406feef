import { type Finding, type FindingGroup, groupOf } from '#core/model/finding.ts';
import { automaticResult, GATE_TITLES, type GateResult, isAutomatic } from '#core/model/gate.ts';
import { leavesGap } from '#core/model/probe.ts';
import type { Report } from '#core/model/run.ts';
import { count } from '#core/model/wording.ts';
import { routeToHolders } from '../state/holders.ts';
import type { Route } from '../state/route.ts';
import { coverageOf } from './coverage.ts';

export interface Verdict {
  result: GateResult;
  title: string;
  advice: string;
  next: { label: string; to: Route };
}

type Wording = Omit<Verdict, 'result'>;

const conjunction = new Intl.ListFormat('en-GB');

function inGroup(findings: readonly Finding[], group: FindingGroup): Finding[] {
  return findings.filter((finding) => groupOf(finding) === group);
}

function passed(report: Report): Wording {
  const title = 'Nothing holds this change';
  const suspected = inGroup(report.findings, 'suspected');
  if (suspected.length > 0) {
    return {
      title,
      advice: `Every gate passes. ${count(suspected.length, 'suspected finding')} could not be proved: confirm or dismiss each.`,
      next: { label: 'Review the suspected', to: { screen: 'review' } },
    };
  }
  const { analysed } = coverageOf(report);
  const minor = inGroup(report.findings, 'minor').length;
  const checked =
    analysed === 0
      ? 'Every gate passes, but no rule reads these files, so they need your own eyes.'
      : `Every gate passes, with ${analysed} of ${count(report.files.length, 'file')} analysed.`;
  return {
    title,
    advice: minor > 0 ? `${checked} ${count(minor, 'minor finding')} may be worth a look.` : checked,
    next: { label: 'Read the change', to: { screen: 'review', list: minor > 0 ? undefined : 'files' } },
  };
}

const HELD_TITLES = {
  fail: 'This change is held',
  incomplete: 'This review is incomplete',
  waiting: 'This change waits for a decision',
};

export function verdictOf(report: Report): Verdict {
  const result = automaticResult(report.gates);
  const held = report.gates.filter((gate) => isAutomatic(gate) && gate.result === result);
  const [first] = held;
  if (result === 'pass' || !first) return { result, ...passed(report) };

  const names = conjunction.format(held.map(({ id }) => GATE_TITLES[id]));
  const blocking = inGroup(report.findings, 'blocking').length;
  if (blocking > 0) {
    const gaps = report.probes.some(leavesGap) ? ' Part of the change also went unchecked.' : '';
    return {
      result,
      title: `${count(blocking, 'finding holds', 'findings hold')} this change`,
      advice: `To pass ${names}, fix the code and run again, or dismiss with a reason.${gaps}`,
      next: { label: blocking === 1 ? 'Review the finding' : 'Review the findings', to: { screen: 'review' } },
    };
  }
  const detail = first.conditions.find(({ holds }) => !holds)?.detail ?? '';
  return {
    result,
    title: HELD_TITLES[result],
    advice: `${names} can’t pass yet. ${detail}`,
    next: { label: 'See what holds it', to: routeToHolders(first) },
  };
}
