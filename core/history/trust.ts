import type { Database } from './sqlite.ts';

/** The digests of what the user has allowed each repository to run. */
export class TrustStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  has(repositoryId: number | null, digest: string): boolean {
    const sql = 'SELECT 1 FROM trusted WHERE repository = ? AND digest = ?';
    return this.#database.all(sql, repositoryId, digest).length > 0;
  }

  list(repositoryId: number | null): string[] {
    const sql = 'SELECT digest FROM trusted WHERE repository = ?';
    return this.#database.all<{ digest: string }>(sql, repositoryId).map(({ digest }) => digest);
  }

  revoke(repositoryId: number | null, digest: string): void {
    this.#database.run('DELETE FROM trusted WHERE repository = ? AND digest = ?', repositoryId, digest);
  }

  grant(repositoryId: number, digests: readonly string[]): void {
    for (const digest of digests)
      this.#database.run('INSERT OR IGNORE INTO trusted VALUES (?, ?)', repositoryId, digest);
  }

  /** Returns how many were trusted. */
  revokeAll(repositoryId: number | null): number {
    return this.#database.all('DELETE FROM trusted WHERE repository = ? RETURNING digest', repositoryId).length;
  }
}
