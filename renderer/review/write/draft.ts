import type { LineRange } from '#core/model/file.ts';
import { currentRoute } from '../../state/navigation.ts';
import { createStore } from '../../state/store.ts';

export interface Draft extends LineRange {
  /** The run whose lines these are. Watching may bring another into view meanwhile. */
  runId: string;
  file: string;
  lines: readonly string[];
}

/** Where a finding is being written, if anywhere. */
export const draft = createStore<Draft | null>(null);

export function beginDraft(place: Omit<Draft, 'runId'>): void {
  const { run } = currentRoute();
  if (run !== undefined) draft.set({ runId: run, ...place });
}
