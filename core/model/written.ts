import type { Category, Severity } from './finding.ts';

/** The rule id of a finding that a reviewer wrote. */
export const WRITTEN_RULE = 'review/written';

/** What a reviewer says about some lines. */
export interface Remark {
  what: string;
  fix: string;
  severity: Severity;
  category: Category;
  /** A question holds no gate until it is confirmed. */
  isQuestion: boolean;
}

/** The lines that a remark is about, in a form by which a later run finds them again. */
export interface Anchor {
  file: string;
  line: number;
  /** The digest and the number of their masked tokens. */
  code: string;
  tokens: number;
  /** Digests of the neighbouring lines. */
  above: string;
  below: string;
  /** The same code stood elsewhere in the file too. */
  hasTwin: boolean;
  isOnDeletedFile: boolean;
  /** A digest that names the review in which it was written. */
  review: string;
}

export type Writing = Remark & { anchor: Anchor };
