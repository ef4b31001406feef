import type { ParsedMigration } from '../schema/replay.ts';
import { fieldsOf } from '../sql/ast.ts';
import { identifier } from '../sql/names.ts';
import type { SqlText, Statement, Unread } from '../sql/statement.ts';
import { type Effect, effectsBetween, readStates, type States } from './effects.ts';
import type { Platform } from './platform.ts';
import { isRefusal, type Postgres, PostgresError } from './postgres/client.ts';

export type Runnable = Pick<ParsedMigration, 'statements' | 'unread' | 'isTransactional' | 'up'>;

/** A statement that ran, and what it did. */
export interface Outcome {
  statement: Statement | Unread;
  /** False for one that Postgres will not run in a transaction. Its locks and scans cannot be seen. */
  isInTransaction: boolean;
  effects: Effect[];
}

/** Where the proof had to give up: at a statement, or while doing what the words say. */
export class Stopped extends Error {
  readonly at: SqlText | string;
  readonly code: string | null;

  constructor(at: SqlText | string, { message, code }: PostgresError) {
    super(message);
    this.at = at;
    this.code = code;
  }
}

/** The statement refuses a transaction, ends one itself, or uses an enum value that is not committed yet. */
const NEEDS_NO_TRANSACTION = new Set<string | null>(['25001', '2D000', '55P04']);

/** What the parser rejected may be valid in a later Postgres. The rows of `copy … from stdin` are psql's to send. */
function stepsOf({ statements, unread }: Runnable): Outcome['statement'][] {
  const sent = statements.filter(({ node }) => {
    const copy = fieldsOf(node, 'CopyStmt');
    return !copy || copy.filename !== undefined;
  });
  return [...sent, ...unread.filter(({ kind }) => kind === 'rejected')].sort((a, b) => a.line - b.line);
}

/** Roles belong to the cluster, so most projects create them outside their migrations. */
async function provideRoles(postgres: Postgres, { statements, up }: Runnable): Promise<void> {
  const trees = JSON.stringify(statements.map(({ node }) => node));
  const named = new Set([...trees.matchAll(/"rolename":"([\w -]+)"/g)].map(([, name = '']) => name));
  for (const name of named) {
    if (new RegExp(`\\bcreate\\s+(?:role|user|group)\\s+"?${name}\\b`, 'i').test(up.text)) continue;
    const found = await postgres.query('select from pg_roles where rolname = $1', name);
    if (found.length === 0 && !name.startsWith('pg_')) await postgres.run(`create role ${identifier(name)}`);
  }
}

function transactionKind(statement: Outcome['statement']): string | undefined {
  return 'node' in statement ? fieldsOf(statement.node, 'TransactionStmt')?.kind : undefined;
}

/** One pass over a migration. */
class Pass {
  readonly outcomes: Outcome[] = [];
  readonly #postgres: Postgres;
  readonly #isWatched: boolean;
  /** As of the last statement of the open transaction. Null where none is open. */
  #states: States | null = null;
  /** Nothing has been committed, so the migration can be tried again. */
  canRestart = true;

  constructor(postgres: Postgres, isWatched: boolean) {
    this.#postgres = postgres;
    this.#isWatched = isWatched;
  }

  async run(migration: Runnable): Promise<void> {
    let current: SqlText = migration.up;
    try {
      await provideRoles(this.#postgres, migration);
      if (migration.isTransactional) await this.#begin();
      for (const statement of stepsOf(migration)) {
        current = statement;
        await this.#step(statement);
      }
      if (this.#states) await this.#end('commit');
    } catch (error) {
      throw error instanceof PostgresError ? new Stopped(current, error) : error;
    }
  }

  async #step(statement: Outcome['statement']): Promise<void> {
    const kind = transactionKind(statement) ?? '';
    if (/_(?:BEGIN|START)$/.test(kind)) await this.#begin();
    else if (/_(?:COMMIT|ROLLBACK)$/.test(kind)) await this.#end(statement.text);
    else if (this.#states) await this.#inTransaction(statement, this.#states);
    else await this.#alone(statement);
  }

  async #inTransaction(statement: Outcome['statement'], before: States): Promise<void> {
    await this.#postgres.run(statement.text);
    this.#states = await this.#look();
    this.outcomes.push({ statement, isInTransaction: true, effects: effectsBetween(before, this.#states) });
  }

  /** A transaction of its own keeps its locks until they have been read. */
  async #alone(statement: Outcome['statement']): Promise<void> {
    const before = await this.#begin();
    try {
      await this.#inTransaction(statement, before);
      await this.#end('commit');
    } catch (error) {
      if (!isRefusal(error) || !NEEDS_NO_TRANSACTION.has(error.code)) throw error;
      await this.#end('rollback');
      await this.#postgres.run(statement.text);
      this.outcomes.push({ statement, isInTransaction: false, effects: effectsBetween(before, await this.#look()) });
    }
  }

  async #begin(): Promise<States> {
    await this.#postgres.run('begin');
    return (this.#states = await this.#look());
  }

  async #end(command: string): Promise<void> {
    this.#states = null;
    this.canRestart = false;
    await this.#postgres.run(command);
  }

  async #look(): Promise<States> {
    return this.#isWatched ? readStates(this.#postgres) : new Map();
  }
}

interface Applying {
  postgres: Postgres;
  platform: Platform;
  /** Whether the outcomes have effects. */
  isWatched: boolean;
}

/** Runs a migration as its tool would, and throws `Stopped`. One that cannot run in a transaction runs without. */
export async function applyMigration(migration: Runnable, applying: Applying): Promise<Outcome[]> {
  const { postgres, platform, isWatched } = applying;
  const pass = new Pass(postgres, isWatched);
  await postgres.run(platform.session);
  try {
    await pass.run(migration);
    return pass.outcomes;
  } catch (error) {
    const wantsNone = error instanceof Stopped && NEEDS_NO_TRANSACTION.has(error.code);
    if (!wantsNone || !migration.isTransactional || !pass.canRestart) throw error;
    await postgres.run('rollback');
    return applyMigration({ ...migration, isTransactional: false }, applying);
  }
}
