import type { RunInfo } from './run.ts';

/** What differs from the last run of this review on which the reader worked. */
export interface SinceReview {
  run: RunInfo;
  /** Paths whose added or removed lines are not what they were. */
  changed: string[];
  /** Those of them whose base moved too, so that the difference may hold other people's work. */
  rebased: string[];
  /** Paths that have left the change. */
  dropped: string[];
  newFindings: string[];
}

/** How far the reader of this machine has come with a run. */
export interface ReviewProgress {
  viewed: string[];
  /** Null until a run that was worked on is followed by one with other content. */
  since: SinceReview | null;
}
