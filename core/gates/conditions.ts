import type { Finding } from '../model/finding.ts';
import type { Condition } from '../model/gate.ts';
import { leavesGap, type Probe } from '../model/probe.ts';
import type { Secret } from '../model/secret.ts';
import { count, listSome } from '../model/wording.ts';

/** Holds unless one of the findings blocks. */
export function noneBlocks(id: string, title: string, findings: readonly Finding[]): Condition {
  const blocking = findings.filter((finding) => finding.blocks);
  const holds = blocking.length === 0;
  const places = listSome(blocking.map(({ label, file, line }) => `${label} at ${file}:${line}`));
  return {
    id,
    title,
    holds,
    result: holds ? 'pass' : 'fail',
    detail: holds ? 'None blocks.' : `${count(blocking.length, 'finding blocks', 'findings block')}: ${places}.`,
    heldBy: { findings: blocking.map((finding) => finding.id), secrets: [], probes: [] },
  };
}

/** Holds unless one of the candidates gives its gate this result. */
export function noSecretHolds(
  id: string,
  title: string,
  secrets: readonly Secret[],
  result: 'fail' | 'waiting',
): Condition {
  const holding = secrets.filter((secret) => secret.holds === result);
  const holds = holding.length === 0;
  const places = listSome(holding.map(({ file, line }) => `${file}:${line}`));
  const state =
    result === 'fail'
      ? count(holding.length, 'secret was found', 'secrets were found')
      : count(holding.length, 'candidate needs an analyst', 'candidates need an analyst');
  return {
    id,
    title,
    holds,
    result: holds ? 'pass' : result,
    detail: holds ? `None of ${count(secrets.length, 'candidate')}.` : `${state}: ${places}.`,
    heldBy: { findings: [], secrets: holding.map((secret) => secret.id), probes: [] },
  };
}

function describeGaps(probes: readonly Probe[]): string {
  const stopped = probes.filter(({ status }) => status !== 'ran').map(({ id, status }) => `${id} (${status})`);
  const unread = [...new Set(probes.flatMap((probe) => probe.notAnalysed.map(({ path }) => path)))];
  return [
    stopped.length > 0 && `Did not run: ${listSome(stopped)}.`,
    unread.length > 0 && `Not analysed: ${listSome(unread)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeCoverage(probes: readonly Probe[]): string {
  if (probes.length === 0) return 'None was planned for this change.';
  const skipped = probes.filter(({ status }) => status === 'skipped').length;
  return `${count(probes.length - skipped, 'probe')} ran${skipped > 0 ? `, ${skipped} skipped` : ''}.`;
}

/** Holds unless one of the probes left a gap. */
export function allRan(id: string, title: string, probes: readonly Probe[]): Condition {
  const gaps = probes.filter(leavesGap);
  const holds = gaps.length === 0;
  return {
    id,
    title,
    holds,
    result: holds ? 'pass' : 'incomplete',
    detail: holds ? describeCoverage(probes) : describeGaps(gaps),
    heldBy: { findings: [], secrets: [], probes: gaps.map((probe) => probe.id) },
  };
}
