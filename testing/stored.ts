import { join } from 'node:path';
import { expect } from 'vitest';
import { subjectsOf } from '#core/decisions/ledger.ts';
import { History } from '#core/history/history.ts';
import { Database } from '#core/history/sqlite.ts';

export interface Stored {
  runs: string[];
  /** The reason of each decision, the oldest first. */
  reasons: string[];
}

/** What a history holds. It fails the test if the file is unsound, or if a run lacks any of its parts. */
export function soundHistory(home: string): Stored {
  const history = History.open(home);
  const database = new Database(join(home, 'history.sqlite'));
  const column = (sql: string): string[] => database.all<{ value: string }>(sql).map(({ value }) => value);
  try {
    expect(column('SELECT integrity_check AS value FROM pragma_integrity_check')).toEqual(['ok']);
    expect(database.all('PRAGMA foreign_key_check')).toEqual([]);
    const runs = column('SELECT id AS value FROM runs ORDER BY number');
    for (const { repositoryId, facts } of runs.map((id) => history.runs.get(id))) {
      for (const { path } of facts.files) history.files.read(facts.run.id, path);
      for (const { id } of facts.findings) history.identities.get(repositoryId, id);
      const sql = 'SELECT subject FROM run_subjects JOIN runs ON number = run WHERE id = ?';
      expect(database.all(sql, facts.run.id)).toHaveLength(new Set(subjectsOf(facts)).size);
    }
    return { runs, reasons: column("SELECT record ->> 'reason' AS value FROM decisions ORDER BY number") };
  } finally {
    database.close();
    history.close();
  }
}
