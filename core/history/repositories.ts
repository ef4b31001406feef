import { existsSync } from 'node:fs';
import type { Repository } from '../git/repository.ts';
import { InputError } from '../model/errors.ts';
import type { RecentRepository } from '../model/repository.ts';
import type { Database } from './sqlite.ts';

const RECENT_LIMIT = 12;

/** Linked work trees share a git folder, and so their decisions. Patches without a repository share the empty name. */
function gitFolderOf(repository: Repository | null): string {
  return repository?.commonDir ?? '';
}

export class RepositoryStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Null for a repository that was never opened. */
  idOf(repository: Repository | null): number | null {
    const sql = 'SELECT id FROM repositories WHERE git_folder = ?';
    return this.#database.get<{ id: number }>(sql, gitFolderOf(repository))?.id ?? null;
  }

  /** For a folder that was opened once and is gone now. Otherwise null. */
  idOfRemoved(path: string): number | null {
    if (existsSync(path)) return null;
    const sql = 'SELECT repository FROM recent_folders WHERE path = ?';
    return this.#database.get<{ repository: number }>(sql, path)?.repository ?? null;
  }

  /** Makes the repository known and the most recent one, and returns its id. */
  markOpened(repository: Repository | null): number {
    const sql = 'INSERT INTO repositories (git_folder) VALUES (?)';
    const id = this.idOf(repository) ?? this.#database.run(sql, gitFolderOf(repository));
    if (repository) {
      const row = [repository.root, repository.name, id, new Date().toISOString()];
      this.#database.run('INSERT OR REPLACE INTO recent_folders VALUES (?, ?, ?, ?)', ...row);
    }
    return id;
  }

  /**
   * Gives a repository the history of the folder that it was moved from, and returns its id. The two trade places, so
   * runs made since the move are kept under the old folder. Call it in a transaction.
   */
  relocate(oldPath: string, repository: Repository): number {
    const sql =
      'SELECT id, git_folder AS gitFolder FROM repositories JOIN recent_folders ON repository = id WHERE path = ?';
    const old = this.#database.get<{ id: number; gitFolder: string }>(sql, oldPath);
    if (!old) throw new InputError(`The history knows no repository at ${oldPath}. Give the root folder that it had.`);
    if (existsSync(old.gitFolder)) throw new InputError(`${old.gitFolder} is still there, and keeps its history.`);
    const fresh = this.markOpened(repository);
    if (this.#database.get('SELECT 1 FROM decisions WHERE repository = ?', fresh))
      throw new InputError(`${repository.name} has decisions of its own, and two histories cannot be merged.`);

    const rename = 'UPDATE repositories SET git_folder = ? WHERE id = ?';
    this.#database.run(rename, `${old.gitFolder}/moving`, fresh);
    this.#database.run(rename, repository.commonDir, old.id);
    this.#database.run(rename, old.gitFolder, fresh);
    this.#database.run('UPDATE recent_folders SET repository = ? WHERE path = ?', fresh, oldPath);
    const place = JSON.stringify({ path: repository.root, name: repository.name });
    const madeThere = "repository = ? AND facts ->> '$.run.repository.path' = ?";
    this.#database.run(
      `DELETE FROM run_summaries WHERE run IN (SELECT number FROM runs WHERE ${madeThere})`,
      old.id,
      oldPath,
    );
    this.#database.run(
      `UPDATE runs SET facts = json_set(facts, '$.run.repository', json(?)) WHERE ${madeThere}`,
      place,
      old.id,
      oldPath,
    );
    return this.markOpened(repository);
  }

  /** Takes a folder off the recent ones. Its runs and decisions are there again once it is opened. */
  forget(path: string): void {
    this.#database.run('DELETE FROM recent_folders WHERE path = ?', path);
  }

  recent(): RecentRepository[] {
    const sql = 'SELECT path, name, opened_at AS openedAt FROM recent_folders ORDER BY opened_at DESC LIMIT ?';
    const rows = this.#database.all<Omit<RecentRepository, 'exists'>>(sql, RECENT_LIMIT);
    return rows.map((row) => ({ ...row, exists: existsSync(row.path) }));
  }
}
