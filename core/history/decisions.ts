import { groupBy } from '../model/collections.ts';
import type { Decision } from '../model/decision.ts';
import type { Database } from './sqlite.ts';

export class DecisionStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add(repositoryId: number, decision: Decision): void {
    const sql = 'INSERT INTO decisions (repository, id, subject, record) VALUES (?, ?, ?, ?)';
    this.#database.run(sql, repositoryId, decision.id, decision.subject, JSON.stringify(decision));
  }

  latestId(repositoryId: number, subject: string): string | null {
    const sql = 'SELECT id FROM decisions WHERE repository = ? AND subject = ? ORDER BY number DESC LIMIT 1';
    return this.#database.get<{ id: string }>(sql, repositoryId, subject)?.id ?? null;
  }

  /** Oldest first. */
  bySubject(repositoryId: number | null): Map<string, Decision[]> {
    const sql = 'SELECT record FROM decisions WHERE repository = ? ORDER BY number';
    const rows = this.#database.all<{ record: string }>(sql, repositoryId);
    return groupBy(
      rows.map(({ record }) => JSON.parse(record) as Decision),
      ({ subject }) => subject,
    );
  }
}
