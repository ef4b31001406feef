import { availableParallelism } from 'node:os';
import { diffTexts, mapLine } from '../diff/edits.ts';
import { type BlameRequest, blameLines } from '../git/blame.ts';
import type { Repository } from '../git/repository.ts';
import { type Blame, UNCOMMITTED } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import type { Snapshot, SnapshotFile } from '../snapshot/snapshot.ts';
import type { AnalysisContext } from './analyzer.ts';
import { keyOf } from './pairing.ts';

interface Place {
  file: string;
  line: number;
}

function isNew(file: SnapshotFile | undefined, line: number): boolean {
  return file?.newLines.some(({ start, end }) => start <= line && line <= end) ?? false;
}

/** What to ask git about a file's lines, and for each the line that git knows it as. */
function planBlame(snapshot: Snapshot, path: string, lines: number[]): BlameRequest & { known: (number | null)[] } {
  const file = snapshot.files.find((changed) => changed.path === path);
  const { base, head } = snapshot;
  if (head !== null) {
    const isAllNew = base !== null && lines.every((line) => isNew(file, line));
    return { revision: isAllNew ? `${base}..${head}` : head, path, lines, known: lines };
  }
  const backwards = file ? diffTexts(file.after ?? '', file.before ?? '') : [];
  const known = lines.map((line) => (base === null ? null : mapLine(backwards, line)));
  return { revision: base ?? '', path: file?.oldPath ?? path, lines: known.filter((line) => line !== null), known };
}

/** One call of git per file, and none for lines that no commit has yet. */
export async function blameOf(
  places: readonly Place[],
  repository: Repository | null,
  { snapshot, signal }: AnalysisContext,
): Promise<(place: Place) => Blame | null> {
  const blames = new Map<string, Blame>();
  const queue = groupBy(places, ({ file }) => file).entries();
  const work = async (): Promise<void> => {
    for (const [path, inFile] of queue) {
      const lines = [...new Set(inFile.map(({ line }) => line))];
      const plan = planBlame(snapshot, path, lines);
      const found = repository && plan.lines.length > 0 ? await blameLines(repository, plan, signal) : null;
      lines.forEach((line, index) => blames.set(keyOf(path, line), found?.get(plan.known[index] ?? 0) ?? UNCOMMITTED));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return ({ file, line }) => blames.get(keyOf(file, line)) ?? null;
}
