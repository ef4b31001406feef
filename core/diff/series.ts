import type { FilePatch } from './parse.ts';

/** All that a series of commits does to one file, in order. */
export interface FileSeries {
  first: FilePatch;
  last: FilePatch;
  steps: FilePatch[];
}

/** Follows each file through renames, and through a deletion and a re-creation, which is how git writes a type change. */
export function groupByFile(patches: FilePatch[]): FileSeries[] {
  const all: FileSeries[] = [];
  const byPath = new Map<string | null, FileSeries>();
  for (const patch of patches) {
    const path = patch.oldPath ?? patch.newPath;
    const earlier = byPath.get(path);
    const continues = !patch.isCopy && earlier?.last.newPath === patch.oldPath;
    const series = continues ? earlier : { first: patch, last: patch, steps: [] };
    if (!continues) all.push(series);
    series.steps.push(patch);
    series.last = patch;
    if (!patch.isCopy) byPath.delete(path);
    byPath.set(patch.newPath ?? path, series);
  }
  return all;
}
