import { posix } from 'node:path';
import { groupBy } from '#core/model/collections.ts';
import { isTestPath, roleOf } from '#core/snapshot/role.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import type { SqlText } from '../sql/statement.ts';
import { type Dialect, dialectOf } from './dialect.ts';
import { inRunningOrder, type Placement, placementOf } from './layout.ts';
import { optsOutOfTransaction, sectionsOf } from './sections.ts';

export type Tool = 'Supabase' | 'Prisma' | 'Drizzle' | 'Flyway' | 'dbmate' | 'goose' | 'golang-migrate' | 'plain';

export interface Migration {
  path: string;
  /** Equal ids mean equal content. */
  id: string;
  /** The same for a file that was renamed without a new place in the order. */
  key: string;
  up: SqlText;
  /** Its down section or down file. */
  down: SqlText | null;
  /** Whether its tool runs it in one transaction. For a plain folder that is only likely. */
  isTransactional: boolean;
  /** Flyway's `R__` files run again after each edit. */
  isRepeatable: boolean;
}

/** The migrations of one database, in the order in which they run. */
export interface MigrationSet {
  root: string;
  tool: Tool;
  dialect: Dialect;
  migrations: Migration[];
}

interface SourceFile extends Placement {
  id: string;
  text: string;
}

const TOOL_SIGNS: [Tool, (file: SourceFile) => boolean][] = [
  ['dbmate', ({ text }) => /^--\s*migrate:up/m.test(text)],
  ['goose', ({ text }) => /^--\s*\+goose up/im.test(text)],
  ['Supabase', ({ root }) => /(?:^|\/)supabase\/migrations$/.test(root)],
  ['Drizzle', ({ root, text }) => /(?:^|\/)drizzle(?:\/|$)/.test(root) || text.includes('--> statement-breakpoint')],
  ['Prisma', ({ path }) => posix.basename(path) === 'migration.sql'],
  ['Flyway', ({ path }) => /^[VBR][\d._]*__/.test(posix.basename(path))],
  ['golang-migrate', ({ path }) => path.endsWith('.up.sql')],
];

/** Postgres refuses these inside a transaction, so a file that has one must run outside. */
const NEEDS_NO_TRANSACTION = /^\s*(?:(?:create (?:unique )?|drop |re)index\b[^;]{0,20}\bconcurrently|vacuum)\b/im;

function toolOf(root: string, files: readonly SourceFile[], paths: ReadonlySet<string>): Tool {
  if (paths.has(`${root}/meta/_journal.json`)) return 'Drizzle';
  return TOOL_SIGNS.find(([, isSign]) => files.some(isSign))?.[0] ?? 'plain';
}

/** A tool that opens none, such as Prisma, sends the file as one query, which Postgres runs as one transaction. */
function isTransactional(tool: Tool, text: string, up: SqlText): boolean {
  if (optsOutOfTransaction(text)) return false;
  if (tool === 'dbmate' || tool === 'goose' || tool === 'Drizzle') return true;
  return !NEEDS_NO_TRANSACTION.test(up.text);
}

function migrationsOf(files: readonly SourceFile[], tool: Tool): Migration[] {
  const downs = new Map(files.filter(({ part }) => part === 'down').map((file) => [file.key, file]));
  return files
    .filter(({ part }) => part !== 'down')
    .map(({ path, id, key, part, text }) => {
      const { up, down } = sectionsOf(path, text);
      const downFile = downs.get(key);
      return {
        path,
        id,
        key,
        up,
        down: downFile ? { file: downFile.path, line: 1, text: downFile.text } : down,
        isTransactional: isTransactional(tool, text, up),
        isRepeatable: part === 'repeatable',
      };
    });
}

/** Migrations that belong to a test or to vendored code are not the project's. */
export function ownPlacement(path: string): Placement | null {
  const placement = placementOf(path);
  return placement && !isTestPath(`${placement.root}/`) && roleOf(path) !== 'generated' ? placement : null;
}

/** Every set of migrations in a tree. It parses nothing. */
export async function findMigrations(tree: Pick<Tree, 'list' | 'read'>): Promise<MigrationSet[]> {
  const ids = new Map((await tree.list()).map(({ path, id }) => [path, id]));
  const paths = new Set(ids.keys());
  const placements = inRunningOrder([...paths].flatMap((path) => ownPlacement(path) ?? []));
  const read = async (placement: Placement): Promise<SourceFile> => ({
    ...placement,
    id: ids.get(placement.path) ?? '',
    text: (await tree.read(placement.path)) ?? '',
  });
  const files = await Promise.all(placements.map(read));
  const sets = [...groupBy(files, ({ root }) => root)].map(async ([root, own]) => {
    const tool = toolOf(root, own, paths);
    const texts = own.map(({ text }) => text);
    return { root, tool, dialect: await dialectOf(tree, root, texts), migrations: migrationsOf(own, tool) };
  });
  return Promise.all(sets);
}
