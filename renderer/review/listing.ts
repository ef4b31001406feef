import type { FileChange } from '#core/model/file.ts';
import { type Finding, FINDING_GROUPS, groupOf } from '#core/model/finding.ts';
import type { Report } from '#core/model/run.ts';
import { type Holders, resolveHolders } from '../state/holders.ts';

/** What the lists show, in the order in which the keys walk them. */
export interface Listing {
  findings: Finding[];
  files: FileChange[];
  holders: Holders | null;
}

export function inReviewOrder(findings: readonly Finding[]): Finding[] {
  return FINDING_GROUPS.flatMap((group) => findings.filter((finding) => groupOf(finding) === group));
}

export function listingOf(report: Pick<Report, 'findings' | 'files' | 'gates'>, filter = '', held?: string): Listing {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (fields: (string | null)[]): boolean => {
    const text = fields.join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const holders = resolveHolders(report.gates, held);
  const findings = report.findings
    .filter(({ id }) => holders?.findings.has(id) ?? true)
    .filter(({ label, title, rule, file, symbol, what }) => matches([label, title, rule, file, symbol, what]));
  return {
    findings: inReviewOrder(findings),
    files: report.files.filter(({ path, oldPath }) => matches([path, oldPath])),
    holders,
  };
}

/** The next open finding of the same group, else an earlier one of it, else the most pressing one left. */
export function nextToDecide(findings: readonly Finding[], decided: Finding): Finding | undefined {
  const index = findings.findIndex(({ id }) => id === decided.id);
  const isCandidate = ({ id, status }: Finding): boolean => status === 'open' && id !== decided.id;
  const isPeer = (finding: Finding): boolean => isCandidate(finding) && groupOf(finding) === groupOf(decided);
  return findings.slice(index + 1).find(isPeer) ?? findings.find(isPeer) ?? findings.find(isCandidate);
}
