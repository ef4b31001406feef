import type { StoredFile } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { compareText, memoize } from '../model/collections.ts';
import { compareSeverity, type FindingFacts, type Grade } from '../model/finding.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { splitLines } from '../text/decode.ts';
import type { Draft } from './draft.ts';
import { type Identity, identify, type Sighting } from './identity.ts';
import { neighboursOf } from './neighbours.ts';
import { Whereabouts } from './whereabouts.ts';

export type Identified = Draft & Identity;

export interface MatchInput {
  history: History;
  /** Null for a repository that the history has never seen. */
  repositoryId: number | null;
  snapshot: Snapshot;
  contents: ReadonlyMap<string, StoredFile>;
}

function byPlace(a: Draft, b: Draft): number {
  return compareText(a.file, b.file) || a.line - b.line || compareText(a.rule, b.rule);
}

async function remainingOutside(snapshot: Snapshot, paths: readonly string[]): Promise<Set<string>> {
  const changed = new Set(snapshot.files.flatMap(({ path, oldPath }) => [path, oldPath]));
  const outside = new Set(paths.filter((path) => !changed.has(path)));
  if (outside.size === 0) return outside;
  const entries = await snapshot.headTree.list();
  return new Set(entries.map(({ path }) => path).filter((path) => outside.has(path)));
}

export async function matchWithHistory(drafts: readonly Draft[], input: MatchInput): Promise<Identified[]> {
  const { history, repositoryId, snapshot, contents } = input;
  const textOf = (path: string): string => contents.get(path)?.after?.text ?? '';
  const linesOf = memoize((path: string) => splitLines(textOf(path)));
  const sightings = drafts.toSorted(byPlace).map((draft): Draft & Sighting => {
    const { above, below } = neighboursOf(linesOf(draft.file), { start: draft.line, end: draft.endLine });
    return { ...draft, neighbours: above + below, blob: contents.get(draft.file)?.after?.key ?? null };
  });
  const known = history.identities.near(repositoryId, sightings);
  const whereabouts = new Whereabouts({
    files: snapshot.files,
    remaining: await remainingOutside(
      snapshot,
      known.map(({ file }) => file),
    ),
    textOf,
    readBlob: (key) => history.files.readBlob(key),
  });
  return identify(sightings, { known, whereabouts, hasId: (id) => history.identities.has(repositoryId, id) });
}

function byWeight(a: Draft, b: Draft): number {
  const doubt = (draft: Draft): number =>
    2 * Number(draft.origin === 'existing') + Number(draft.confidence === 'suspected');
  return (
    compareText(a.grade, b.grade) || doubt(a) - doubt(b) || compareSeverity(a.severity, b.severity) || byPlace(a, b)
  );
}

/** The findings to show, numbered within each grade with the new and proved ones first. */
export function labelFindings(identified: readonly Identified[]): FindingFacts[] {
  const numbers: Record<Grade, number> = { S1: 0, S2: 0, S3: 0 };
  return identified
    .filter(({ isShown }) => isShown)
    .sort(byWeight)
    .map(({ id, defect: _defect, isShown: _isShown, neighbours: _neighbours, blob: _blob, ...facts }) => {
      const label = `${facts.grade}-${String(++numbers[facts.grade]).padStart(2, '0')}`;
      return { id, label, ...facts };
    });
}
