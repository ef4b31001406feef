import type { LineRange } from '#core/model/file.ts';
import { createStore } from '../../state/store.ts';

export interface Draft extends LineRange {
  file: string;
  lines: readonly string[];
}

/** Where a finding is being written, if anywhere. */
export const draft = createStore<Draft | null>(null);
