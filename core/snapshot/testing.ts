import { onTestFinished } from 'vitest';
import { openRepository } from '../git/repository.ts';
import type { Scope } from '../model/scope.ts';
import type { Snapshot } from './snapshot.ts';
import { takeSnapshot } from './take.ts';

/** A snapshot that is closed when the current test ends. */
export async function snapshotOf(place: { path: string } | null, scope: Scope): Promise<Snapshot> {
  const snapshot = await takeSnapshot(place && (await openRepository(place.path)), scope, new AbortController().signal);
  onTestFinished(() => snapshot.close());
  return snapshot;
}

export function patchScope(content: string | Uint8Array): Scope {
  return { mode: 'patch', name: 'change.patch', content: Buffer.from(content) };
}

/** A line per file, such as `renamed a.js > b.js +1 -0`. */
export function outline({ files }: Snapshot): string[] {
  return files.map(
    ({ status, oldPath, path, added, deleted }) =>
      `${status} ${oldPath ? `${oldPath} > ` : ''}${path} +${added} -${deleted}`,
  );
}

export function numberedLines(amount: number, word = 'line'): string {
  return Array.from({ length: amount }, (_, index) => `${word} ${index + 1}\n`).join('');
}
