import type { Database } from '../databases.ts';
import type { Change } from '../rule.ts';
import type { ParsedMigration } from '../schema/replay.ts';

/** The migrations that the base does not have. One that only moved is not among them. */
export function addedMigrations({ migrations }: Database, { base, snapshot }: Change): ParsedMigration[] {
  const before = new Set(base.postgres.flatMap((database) => database.migrations.map(({ path }) => path)));
  const oldPaths = new Map(snapshot.files.map(({ path, oldPath }) => [path, oldPath]));
  return migrations.filter(({ path }) => !before.has(oldPaths.get(path) ?? path));
}
