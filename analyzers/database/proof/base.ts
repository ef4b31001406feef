import type { CacheFolder } from '#core/cache/folder.ts';
import type { ParsedMigration } from '../schema/replay.ts';
import { applyMigration } from './apply.ts';
import { imageKey } from './cache.ts';
import type { Platform } from './platform.ts';
import { type Limits, Postgres, PostgresError } from './postgres/client.ts';

export interface Surroundings {
  cache: CacheFolder;
  limits: Limits;
  platform: Platform;
}

export interface Base {
  migrations: ParsedMigration[];
  /** Its image would hold the value. */
  hasSecret: boolean;
}

/** Null where the cache has no such image, or Postgres cannot start from it. */
async function startCached(key: string, { cache, limits, platform }: Surroundings): Promise<Postgres | null> {
  const image = cache.read(key);
  try {
    return image && (await Postgres.start(image, platform.extensions, limits));
  } catch (error) {
    if (error instanceof PostgresError) return null;
    throw error;
  }
}

async function keepImage(cache: CacheFolder, key: string, postgres: Postgres): Promise<void> {
  if (cache.isWritable) cache.write(key, await postgres.dump());
}

async function closingOnError(postgres: Postgres, work: () => Promise<unknown>): Promise<Postgres> {
  try {
    await work();
    return postgres;
  } catch (error) {
    postgres.close();
    throw error;
  }
}

export async function startEmpty(surroundings: Surroundings): Promise<Postgres> {
  const { cache, limits, platform } = surroundings;
  const key = await imageKey('empty');
  const cached = await startCached(key, surroundings);
  if (cached) return cached;
  const postgres = await Postgres.start(null, platform.extensions, limits);
  return closingOnError(postgres, () => keepImage(cache, key, postgres));
}

/** A Postgres on which the base migrations have run. The caller closes it. */
export async function startAtBase(
  { migrations, hasSecret }: Base,
  surroundings: Surroundings,
): Promise<{ postgres: Postgres; isCached: boolean }> {
  const { cache, platform } = surroundings;
  const scripts = migrations.map(({ up, isTransactional }) => [up.text, isTransactional]);
  const key = await imageKey([platform.setup, platform.session, scripts]);
  const cached = await startCached(key, surroundings);
  if (cached) return { postgres: cached, isCached: true };

  const postgres = await startEmpty(surroundings);
  await closingOnError(postgres, async () => {
    if (platform.setup !== '') await postgres.run(platform.setup);
    for (const migration of migrations) await applyMigration(migration, { postgres, platform, isWatched: false });
    if (migrations.length > 0 && !hasSecret) await keepImage(cache, key, postgres);
  });
  return { postgres, isCached: false };
}
