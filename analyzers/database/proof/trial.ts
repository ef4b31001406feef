import type { Claim } from '../rule.ts';
import type { ParsedMigration } from '../schema/replay.ts';
import { type Access, tryAccess } from './access.ts';
import { applyMigration, type Outcome } from './apply.ts';
import { type Entry, readCatalogue } from './catalogue.ts';
import { type Facts, isNamed, subjectOf } from './claims.ts';
import type { Platform } from './platform.ts';
import type { Postgres } from './postgres/client.ts';

/** The part of a database's history that follows its base. */
export interface Trial {
  migrations: ParsedMigration[];
  /** The paths of those that the change added or edited. */
  changed: ReadonlySet<string>;
  claims: Claim[];
  usesRowSecurity: boolean;
  platform: Platform;
}

/** What the change left different, and what a finding is about. */
function concerned(catalogue: readonly Entry[], before: readonly Entry[], { claims }: Trial): Entry[] {
  const unchanged = new Set(before.map((entry) => JSON.stringify(entry)));
  const subjects = claims.filter(({ kind }) => kind !== 'lock').map(subjectOf);
  return catalogue.filter(
    (entry) => !unchanged.has(JSON.stringify(entry)) || subjects.some((subject) => isNamed(entry, subject)),
  );
}

async function tryAll(postgres: Postgres, entries: Entry[], catalogue: Entry[], trial: Trial): Promise<Access[]> {
  const accesses: Access[] = [];
  await postgres.run(trial.platform.session);
  for (const entry of entries)
    accesses.push(await tryAccess(entry, { postgres, catalogue, roles: trial.platform.roles }));
  return accesses;
}

/** Applies the change to a Postgres that stands at its base. Throws `Stopped`. */
export async function tryChange(postgres: Postgres, trial: Trial): Promise<Facts> {
  const { migrations, changed, platform, usesRowSecurity } = trial;
  const before = usesRowSecurity ? await readCatalogue(postgres) : [];
  const outcomes: Outcome[] = [];
  for (const migration of migrations) {
    const isWatched = changed.has(migration.path);
    const own = await applyMigration(migration, { postgres, platform, isWatched });
    if (isWatched) outcomes.push(...own);
  }
  const catalogue = await readCatalogue(postgres);
  const entries = usesRowSecurity ? concerned(catalogue, before, trial) : [];
  return { outcomes, catalogue, accesses: await tryAll(postgres, entries, catalogue, trial) };
}
