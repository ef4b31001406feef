import type { Snapshot, SnapshotFile } from '#core/snapshot/snapshot.ts';
import { codeOn, pathOn, type Side, whyUnread } from '../shared/changes.ts';
import { type Databases, nearestTo } from './databases.ts';
import { type Dialect, dialectOfPath, dialectOfSyntax, POSTGRES } from './migrations/dialect.ts';
import { ownPlacement } from './migrations/find.ts';
import { isSql } from './migrations/layout.ts';
import { Schema } from './schema/model.ts';
import type { Script, SqlParser } from './sql/statement.ts';

/** One side of a changed SQL file. */
export interface SqlFile extends Script {
  path: string;
  /** `loose` is SQL outside the migrations, and `reverse` a down file. */
  kind: 'migration' | 'reverse' | 'loose';
  /** Null for Postgres. A file in another dialect has no statements. */
  foreign: Dialect | null;
  /** Why it has no text. */
  problem: string | null;
  schema: Schema;
}

/** Deleted files count, since deleting a migration is a finding. */
export function changedSql({ files }: Snapshot): SnapshotFile[] {
  return files.filter(
    ({ path, oldPath, role, kind }) =>
      role === 'source' && (kind === 'text' || kind === 'binary') && (isSql(path) || isSql(oldPath ?? '')),
  );
}

function foreignDialect(path: string, text: string, { postgres, others }: Databases): Dialect | null {
  const sets = [...postgres, ...others];
  const own = sets.find(({ root }) => root === ownPlacement(path)?.root);
  const dialect = own?.dialect ?? dialectOfPath(path) ?? dialectOfSyntax([text]) ?? nearestTo(path, sets)?.dialect;
  return dialect && dialect.name !== POSTGRES ? dialect : null;
}

function kindOf(path: string): SqlFile['kind'] {
  const placement = ownPlacement(path);
  if (!placement) return 'loose';
  return placement.part === 'down' ? 'reverse' : 'migration';
}

export function readSqlFile(file: SnapshotFile, side: Side, databases: Databases, parser: SqlParser): SqlFile {
  const path = pathOn(file, side);
  const text = codeOn(file, side);
  const kind = kindOf(path);
  const foreign = foreignDialect(path, text ?? '', databases);
  const schema = nearestTo(path, databases.postgres)?.schema ?? new Schema();
  const known = { path, kind, foreign, schema, problem: text === null ? whyUnread(file) : null };
  // A reverse restores what was there before, faults included.
  if (text === null || foreign || kind === 'reverse') return { ...known, statements: [], unread: [] };
  const migration = databases.postgres.flatMap(({ migrations }) => migrations).find((each) => each.path === path);
  const { statements, unread } = migration ?? parser.script({ file: path, line: 1, text });
  return { ...known, statements, unread };
}
