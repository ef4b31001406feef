import type { FileChange } from '#core/model/file.ts';
import type { Report } from '#core/model/run.ts';
import { SECRET_RULE } from '#core/model/secret.ts';

export interface UnreadFile {
  path: string;
  reason: string;
  /** A probe meant to read it and could not, which leaves a gate incomplete. */
  isGap: boolean;
}

interface Coverage {
  analysed: number;
  /** Gaps first. Deleted files have nothing to read, and are left out. */
  unread: UnreadFile[];
}

function whyUnplanned({ skipped, kind, role }: FileChange): string {
  if (skipped !== null) return skipped;
  if (kind !== 'text') return { binary: 'Binary', symlink: 'Symbolic link', submodule: 'Submodule' }[kind];
  if (role === 'generated') return 'Generated';
  return role === 'ignored' ? 'Ignored by the config' : 'No rules for this kind of file';
}

export function coverageOf({ files, probes }: Pick<Report, 'files' | 'probes'>): Coverage {
  const gaps = new Map<string, string>();
  for (const probe of probes) {
    const hasBrokenOff = probe.status !== 'ran' && probe.status !== 'skipped';
    for (const path of hasBrokenOff ? probe.files : []) gaps.set(path, `The ${probe.id} probe did not finish`);
    for (const { path, reason } of probe.notAnalysed) gaps.set(path, reason);
  }
  // The secret scan reads every text file, which says nothing about its code.
  const codeProbes = probes.filter(({ status, rules }) => status === 'ran' && !rules.includes(SECRET_RULE));
  const read = new Set(codeProbes.flatMap((probe) => probe.files));
  const others = files.filter(({ path }) => !gaps.has(path));
  const unplanned = others.filter(({ path, status }) => !read.has(path) && status !== 'deleted');
  return {
    analysed: others.filter(({ path }) => read.has(path)).length,
    unread: [
      ...[...gaps].map(([path, reason]) => ({ path, reason, isGap: true })),
      ...unplanned.map((file) => ({ path: file.path, reason: whyUnplanned(file), isGap: false })),
    ],
  };
}
