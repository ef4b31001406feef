import { isEdited } from '../../../shared/changes.ts';
import type { Database } from '../../databases.ts';
import { blocksWrites, type Detour, type LockLevel, lockName, strongest, type Work } from '../../locks/model.ts';
import { type LockVerdict, lockVerdict } from '../../locks/verdict.ts';
import { readLockWindows } from '../../locks/windows.ts';
import { addedMigrations } from '../../migrations/added.ts';
import type { Tool } from '../../migrations/find.ts';
import { type Change, defineRule, type Sighting, type SqlFix, statements, stepAt } from '../../rule.ts';
import type { Schema, Table } from '../../schema/model.ts';
import { applyScript, emptySchema, type ParsedMigration } from '../../schema/replay.ts';
import { fieldsOf } from '../../sql/ast.ts';
import { mention, shortName } from '../../sql/names.ts';
import type { Statement } from '../../sql/statement.ts';

export default defineRule({
  id: 'data/locking-migration',
  title: 'Locking migration',
  severity: 'high',
  summary:
    'On a table that existed before the change: a rewrite, a type change in place, an index without `concurrently`, ' +
    'a constraint validated under its lock, or a backfill beside the schema change. A lock window lifts it.',
  why: 'The lock is held for as long as the table is large, and every query that needs the table waits behind it.',
  fix: 'Do the slow part under a weaker lock in a later migration, or have a lock window signed.',
  example: {
    bad: 'create index orders_note_idx on orders (note);',
    good: 'create index concurrently orders_note_idx on orders (note);',
  },
  async onChange(change) {
    const sightings = change.head.postgres.flatMap((database) => locksIn(database, change));
    if (sightings.length === 0) return [];
    const windowOf = await readLockWindows(change.snapshot.headTree);
    return sightings.map((sighting) => {
      const window = windowOf(sighting.at.file);
      return {
        ...sighting,
        suppression: window && `${window.path} has a lock window, signed by ${window.signer}, ${window.date}.`,
      };
    });
  },
});

interface Held {
  lock: LockLevel;
  at: Statement;
}

const OUTSIDE_TRANSACTION: Partial<Record<Tool, string>> = {
  dbmate: ' Start that migration with `-- migrate:up transaction:false`.',
  goose: ' Mark that migration with `-- +goose NO TRANSACTION`.',
  Drizzle:
    ' Drizzle runs every migration in one, so build the index by hand first, and keep it here with `if not exists`.',
};

function locksIn(database: Database, change: Change): Sighting[] {
  if (!database.migrations.some(({ path }) => change.changed.has(path))) return [];
  const added = new Set(addedMigrations(database, change).map(({ path }) => path));
  const schema = emptySchema(database);
  return database.migrations.flatMap((migration) => {
    const file = change.changed.get(migration.path);
    const isNew = ({ created }: Table): boolean =>
      created !== null && (created.file === migration.path || added.has(created.file));
    const run = new MigrationRun(migration, database.tool, isNew);
    applyScript(schema, migration, change.parser, file && ((statement) => run.see(statement, schema)));
    return run.sightings.filter(({ at }) => file && isEdited(file, 'after', { start: at.line, end: at.endLine }));
  });
}

function describeLock(lock: LockLevel): string {
  return `${lockName(lock)} lock, which blocks ${lock === 'AccessExclusiveLock' ? 'reads and writes' : 'writes'}`;
}

function describeWork({ does, kind, isCertain }: Work, table: Table, held: Held, at: Statement): string {
  const verb = kind === 'rewrite' ? 'rewrite' : 'read';
  const under = held.at === at ? 'under its' : `while line ${held.at.line} still holds its`;
  return `This ${does}. It ${isCertain ? `${verb}s` : `may ${verb}`} all of ${mention(table)} ${under} ${describeLock(held.lock)}.`;
}

/** Follows one migration, and the locks that its transaction holds. */
class MigrationRun {
  readonly sightings: (Sighting & { at: Statement })[] = [];
  readonly #migration: ParsedMigration;
  readonly #tool: Tool;
  readonly #isNew: (table: Table) => boolean;
  readonly #held = new Map<Table, Held>();
  #transaction: 'open' | 'likely' | 'none' = 'none';

  constructor(migration: ParsedMigration, tool: Tool, isNew: (table: Table) => boolean) {
    this.#migration = migration;
    this.#tool = tool;
    this.#isNew = isNew;
    if (migration.isTransactional) this.#transaction = tool === 'plain' ? 'likely' : 'open';
  }

  see(statement: Statement, schema: Schema): void {
    this.#followTransaction(statement);
    const verdict = lockVerdict(statement, schema);
    if (!verdict || this.#isNew(verdict.table) || schema.relation(verdict.table)?.kind === 'view') return;
    const { table, lock, work } = verdict;
    const held = this.#strongestOn(table, { lock, at: statement });
    if (!held) return;
    if (work) this.sightings.push(this.#describe(statement, verdict, work, held));
    // The first statement that takes the strongest lock is the one to name.
    if (this.#transaction !== 'none' && this.#held.get(table)?.lock !== held.lock) this.#held.set(table, held);
  }

  /** A statement's own lock, unless the transaction holds a stronger one. Only locks that block writes count. */
  #strongestOn(table: Table, own: Held): Held | undefined {
    const earlier = this.#held.get(table);
    const isStrongest = !earlier || strongest([earlier.lock, own.lock]) === own.lock;
    return isStrongest && blocksWrites(own.lock) ? own : earlier;
  }

  #followTransaction({ node }: Statement): void {
    const kind = fieldsOf(node, 'TransactionStmt')?.kind;
    if (kind === 'TRANS_STMT_BEGIN' || kind === 'TRANS_STMT_START') this.#transaction = 'open';
    if (kind !== 'TRANS_STMT_COMMIT') return;
    this.#transaction = 'none';
    this.#held.clear();
  }

  #describe(
    at: Statement,
    { table, rewrites, lock }: LockVerdict,
    work: Work,
    held: Held,
  ): Sighting & { at: Statement } {
    const isHeldFromEarlier = held.at !== at;
    // A backfill beside a schema change is slow whether or not the file's runner opens a transaction.
    const isSure = blocksWrites(lock) || this.#transaction === 'open' || lock === 'RowExclusiveLock';
    const directive = work.advice.includes('outside a transaction') ? OUTSIDE_TRANSACTION[this.#tool] : '';
    return {
      at,
      symbol: shortName(table),
      confidence: work.isCertain && isSure ? 'proved' : 'suspected',
      what: describeWork(work, table, held, at),
      fix: work.advice + (directive ?? ''),
      sqlFix: work.detour ? this.#fixOf(work.detour) : undefined,
      claim: {
        kind: 'lock',
        table: { schema: table.schema, name: table.name },
        lock: held.lock,
        rewrites,
        isHeldFromEarlier,
      },
      trace: [
        ...(table.created ? [stepAt(table.created, `${mention(table)} was there before this change`)] : []),
        stepAt(held.at, `It takes the table’s ${describeLock(held.lock)}`),
        ...(isHeldFromEarlier ? [stepAt(at, 'This runs before the transaction releases it')] : []),
      ],
    };
  }

  /** A statement that is alone in its file needs no other, unless the tool wraps every file in a transaction. */
  #fixOf({ now, later }: Detour): SqlFix {
    const isAlone = now.length === 0 && this.#migration.statements.length === 1 && !OUTSIDE_TRANSACTION[this.#tool];
    const steps = later.map((step) => `${step};`);
    return { place: 'instead', sql: isAlone ? (steps.shift() ?? '') : statements(now), later: steps };
  }
}
