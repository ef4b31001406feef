import type { Database } from './sqlite.ts';

/** Both sides of a run's file. One without text has no keys, so the id of the whole change stands in for them. */
const VERSION = "iif(coalesce(before, after) IS NULL, @changeId, coalesce(before, '') || ':' || coalesce(after, ''))";
const FILES = 'run_files JOIN runs ON number = run';

export interface FileKeys {
  path: string;
  before: string | null;
  after: string | null;
}

interface RunKey {
  id: string;
  changeId: string;
}

/** Which files the reader has marked as viewed, and on which runs they worked. It stays on this machine. */
export class ProgressStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  viewedIn({ id, changeId }: RunKey): string[] {
    const sql = `SELECT path FROM ${FILES} JOIN viewed_files USING (repository, path)
                 WHERE id = @id AND version = ${VERSION}`;
    return this.#database.all<{ path: string }>(sql, { id, changeId }).map(({ path }) => path);
  }

  setViewed({ id, changeId }: RunKey, path: string, isViewed: boolean): void {
    const row = `SELECT repository, path, ${VERSION} FROM ${FILES} WHERE id = @id AND path = @path`;
    const sql = isViewed
      ? `INSERT OR IGNORE INTO viewed_files ${row}`
      : `DELETE FROM viewed_files WHERE (repository, path, version) IN (${row})`;
    this.#database.run(sql, { id, changeId, path });
  }

  markWorkedOn(runId: string): void {
    this.#database.run('INSERT OR IGNORE INTO worked_runs VALUES (?)', runId);
  }

  /** The last earlier run of the same review and scope that was worked on, and had other content. */
  workedOnBefore(runId: string): string | null {
    const sql = `SELECT earlier.id FROM runs AS this JOIN runs AS earlier USING (repository, series, mode)
                 WHERE this.id = ? AND earlier.number < this.number AND earlier.content != this.content
                   AND earlier.id IN worked_runs
                 ORDER BY earlier.number DESC LIMIT 1`;
    return this.#database.get<{ id: string }>(sql, runId)?.id ?? null;
  }

  keysOf(runId: string): FileKeys[] {
    return this.#database.all(`SELECT path, before, after FROM ${FILES} WHERE id = ?`, runId);
  }
}
