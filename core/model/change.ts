/** A masked line that the change added. */
export interface AddedLine {
  file: string;
  line: number;
  text: string;
}

export const FILE_TYPES = ['logic', 'config', 'docs', 'media'] as const;
export type FileType = (typeof FILE_TYPES)[number];

/** What kind of change it is. The lists of strings hold paths. */
export interface ChangeKind {
  fileTypes: Record<FileType, string[]>;
  infrastructure: string[];
  tests: string[];
  schemaMutations: AddedLine[];
  networkOutbound: AddedLine[];
  signatures: AddedLine[];
  dependencies: AddedLine[];
  syntaxValid: string[];
  syntaxInvalid: string[];
  branchesAdded: number;
}

/** The commit that last changed a line. */
export interface Blame {
  /** Twelve characters, or `uncommitted`, with the other two empty. */
  commit: string;
  author: string;
  /** ISO 8601, in UTC. */
  authorTime: string;
}

export const UNCOMMITTED: Blame = { commit: 'uncommitted', author: '', authorTime: '' };

/** From the highest to the lowest. */
export const LEVELS = ['critical', 'high', 'medium', 'low', 'none'] as const;
export type Level = (typeof LEVELS)[number];

export function isAtLeast(level: Level, bar: Level): boolean {
  return LEVELS.indexOf(level) <= LEVELS.indexOf(bar);
}
