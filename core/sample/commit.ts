export interface SampleCommit {
  subject: string;
  /** Texts by path. Null deletes the file. */
  files: Record<string, string | null>;
}
