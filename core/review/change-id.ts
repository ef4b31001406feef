import { type StoredFile, textsOf } from '../history/files.ts';
import type { FileContent } from '../model/file.ts';
import type { Snapshot, SnapshotFile } from '../snapshot/snapshot.ts';
import { splitLines } from '../text/decode.ts';
import { digest } from './fingerprint.ts';

export function editedLines({ before, after, edits }: FileContent): string[] {
  const [oldLines, newLines] = [splitLines(before ?? ''), splitLines(after ?? '')];
  const removed = edits.flatMap(({ oldStart, oldLines: length }) =>
    oldLines.slice(oldStart - 1, oldStart - 1 + length),
  );
  const added = edits.flatMap(({ newStart, newLines: length }) => newLines.slice(newStart - 1, newStart - 1 + length));
  return [digest(removed, 32), digest(added, 32)];
}

function hasNoLines({ after, status }: SnapshotFile): boolean {
  return after === null && status !== 'deleted';
}

/** From the paths and the masked lines that were added and removed, so a clean rebase keeps it and an edit changes it. */
export async function changeIdOf(snapshot: Snapshot, contents: ReadonlyMap<string, StoredFile>): Promise<string> {
  const entries = snapshot.files.some(hasNoLines) ? await snapshot.headTree.list() : [];
  const blobs = new Map(entries.map(({ path, id }) => [path, id]));
  const parts = snapshot.files.flatMap((file) => {
    const content = contents.get(file.path);
    return [
      file.oldPath,
      file.path,
      file.status,
      ...(hasNoLines(file) || !content ? [blobs.get(file.path) ?? null] : editedLines(textsOf(content))),
    ];
  });
  return digest(parts, 24);
}
