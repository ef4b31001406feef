import { FILE_MODE } from '../git/entry.ts';
import { groupBy } from '../model/collections.ts';
import { WRITTEN_RULE } from '../model/written.ts';
import type { AnalysisContext, Analyzer } from '../review/analyzer.ts';
import { recognise } from '../review/identity.ts';
import type { Identified } from '../review/match.ts';
import type { Whereabouts } from '../review/whereabouts.ts';
import { secretIdOf } from '../secrets/identity.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { SharedDecision, SharedFinding, SharedSecret } from './format.ts';

/** What a run has that a shared decision can be about. */
export interface Subjects {
  findings: readonly Identified[];
  secrets: ReadonlySet<string>;
  keys: ReadonlySet<string>;
  whereaboutsOf(files: string[]): Promise<Whereabouts>;
  secretKey(): Buffer;
}

/** The ids that the values on a line have on this machine. */
export async function secretIdsAt(
  analyzers: readonly Analyzer[],
  context: Pick<AnalysisContext, 'snapshot' | 'config'>,
  place: { file: string; line: number; text: string },
  key: Buffer,
): Promise<string[]> {
  const found = await Promise.all(
    analyzers.map(async (analyzer) => (await analyzer.secretsAt?.(context, place)) ?? []),
  );
  return found.flat().map(({ value, isInProduction }) => secretIdOf(key, value, isInProduction));
}

/** A blob that is not committed yet is in the head side alone. */
async function readBlob({ headTree, log }: Snapshot, { blob, file }: SharedSecret): Promise<string | null> {
  const holder = (await headTree.list()).find(({ id }) => id === blob);
  return holder ? headTree.read(holder.path) : (await log.read({ path: file, id: blob, mode: FILE_MODE })).text;
}

/** Tells for a shared decision which subject of this run it is about, or null. */
export async function matcher(
  decisions: readonly SharedDecision[],
  subjects: Subjects,
  { analyzers, context }: { analyzers: readonly Analyzer[]; context: AnalysisContext },
): Promise<(decision: SharedDecision) => Promise<string | null>> {
  const byFingerprint = groupBy(subjects.findings, ({ fingerprint }) => fingerprint);
  const whereabouts = await subjects.whereaboutsOf(
    decisions.flatMap(({ subject }) => (subject.type === 'finding' ? [subject.file] : [])),
  );
  const findingOf = ({ content, ...seen }: SharedFinding): string | null => {
    const alike = byFingerprint.get(seen.fingerprint) ?? [];
    // No two findings that reviewers wrote have one fingerprint.
    return (
      (seen.rule === WRITTEN_RULE ? alike[0] : recognise({ ...seen, blob: content }, alike, whereabouts))?.id ?? null
    );
  };
  const secretOf = async (subject: SharedSecret): Promise<string | null> => {
    const text = subjects.secrets.size > 0 ? await readBlob(context.snapshot, subject) : null;
    const ids = text === null ? [] : await secretIdsAt(analyzers, context, { ...subject, text }, subjects.secretKey());
    return [ids[subject.position]].find((id) => id !== undefined && subjects.secrets.has(id)) ?? null;
  };
  return async ({ subject }) => {
    if (subject.type === 'change') return subjects.keys.has(subject.key) ? subject.key : null;
    return subject.type === 'finding' ? findingOf(subject) : secretOf(subject);
  };
}
