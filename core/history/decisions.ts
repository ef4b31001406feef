import { groupBy } from '../model/collections.ts';
import type { Decision } from '../model/decision.ts';
import type { Database } from './sqlite.ts';

export class DecisionStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** One that is on record already stays as it is. */
  add(repositoryId: number, decision: Decision): void {
    const sql = 'INSERT INTO decisions (repository, id, subject, record) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING';
    this.#database.run(sql, repositoryId, decision.id, decision.subject, JSON.stringify(decision));
  }

  /** Oldest first. */
  bySubject(repositoryId: number | null): Map<string, Decision[]> {
    const sql = 'SELECT record FROM decisions WHERE repository = ? ORDER BY number';
    const rows = this.#database.all<{ record: string }>(sql, repositoryId);
    return groupBy(
      this.#database.unpack(() => rows.map(({ record }) => JSON.parse(record) as Decision)),
      ({ subject }) => subject,
    );
  }
}
