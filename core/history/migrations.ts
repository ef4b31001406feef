import { type Database, HistoryError } from './sqlite.ts';

/** Migration N takes a database from `user_version` N − 1 to N. A released one is never edited. */
const MIGRATIONS: Record<number, string> = {
  1: `
    CREATE TABLE repositories (
      id INTEGER PRIMARY KEY,
      git_folder TEXT NOT NULL UNIQUE
    ) STRICT;

    CREATE TABLE recent_folders (
      path TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      repository INTEGER NOT NULL REFERENCES repositories,
      opened_at TEXT NOT NULL
    ) STRICT;

    CREATE TABLE runs (
      number INTEGER PRIMARY KEY AUTOINCREMENT,
      id TEXT NOT NULL UNIQUE,
      repository INTEGER NOT NULL REFERENCES repositories,
      series TEXT NOT NULL,
      mode TEXT NOT NULL,
      is_committed INTEGER NOT NULL,
      content TEXT NOT NULL,
      facts TEXT NOT NULL
    ) STRICT;
    CREATE INDEX runs_by_series ON runs (repository, series, number);

    CREATE TABLE run_summaries (
      run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
      summary TEXT NOT NULL
    ) STRICT;

    CREATE TABLE run_subjects (
      subject TEXT NOT NULL,
      run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
      PRIMARY KEY (subject, run)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX run_subjects_by_run ON run_subjects (run);

    CREATE TABLE run_breaches (
      subject TEXT NOT NULL,
      run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
      value REAL,
      brings_carry INTEGER NOT NULL,
      PRIMARY KEY (subject, run)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX run_breaches_by_run ON run_breaches (run);

    CREATE TABLE blobs (
      key TEXT PRIMARY KEY,
      deflated BLOB NOT NULL
    ) STRICT;

    CREATE TABLE run_files (
      run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
      path TEXT NOT NULL,
      before TEXT REFERENCES blobs,
      after TEXT REFERENCES blobs,
      edits TEXT NOT NULL,
      PRIMARY KEY (run, path)
    ) STRICT;

    CREATE TABLE identities (
      repository INTEGER NOT NULL REFERENCES repositories,
      id TEXT NOT NULL,
      fingerprint TEXT NOT NULL,
      rule TEXT NOT NULL,
      file TEXT NOT NULL,
      symbol TEXT,
      line INTEGER NOT NULL,
      neighbours TEXT NOT NULL,
      blob TEXT REFERENCES blobs,
      replaces TEXT,
      seen_in INTEGER NOT NULL,
      PRIMARY KEY (repository, id)
    ) STRICT;
    CREATE INDEX identities_by_fingerprint ON identities (repository, fingerprint);
    CREATE INDEX identities_by_file ON identities (repository, file);

    CREATE TABLE trusted (
      repository INTEGER NOT NULL REFERENCES repositories,
      digest TEXT NOT NULL,
      PRIMARY KEY (repository, digest)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE decisions (
      number INTEGER PRIMARY KEY AUTOINCREMENT,
      repository INTEGER NOT NULL REFERENCES repositories,
      id TEXT NOT NULL,
      subject TEXT NOT NULL,
      record TEXT NOT NULL,
      UNIQUE (repository, id)
    ) STRICT;
    CREATE INDEX decisions_by_subject ON decisions (repository, subject, number);
    CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
      BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;
    CREATE TRIGGER decisions_never_go BEFORE DELETE ON decisions
      BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;
  `,
  2: `
    CREATE TABLE viewed_files (
      repository INTEGER NOT NULL REFERENCES repositories,
      path TEXT NOT NULL,
      version TEXT NOT NULL,
      PRIMARY KEY (repository, path, version)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE worked_runs (
      id TEXT PRIMARY KEY
    ) STRICT, WITHOUT ROWID;
  `,
};

const LATEST = Object.keys(MIGRATIONS).length;

/** Refuses a database from a later release before anything is written to it. */
export function schemaVersion(database: Database): number {
  const version = database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  if (version <= LATEST) return version;
  throw new HistoryError(
    `The history at ${database.file} was written by a newer Gatehouse (schema ${version}; this one knows ${LATEST}). ` +
      'Update Gatehouse, or set GATEHOUSE_HOME to another folder.',
  );
}

export function migrate(database: Database): void {
  if (schemaVersion(database) === LATEST) return;
  database.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const script of Object.values(MIGRATIONS).slice(schemaVersion(database))) database.execute(script);
    database.execute(`PRAGMA user_version = ${LATEST}`);
  });
}
