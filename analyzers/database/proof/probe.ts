import { isSwitchedOn } from '#core/config/switch.ts';
import { CONFIG_PATH } from '#core/config/config.ts';
import { groupBy } from '#core/model/collections.ts';
import type { Exhibit } from '#core/model/evidence.ts';
import { count } from '#core/model/wording.ts';
import type { AnalysisContext, ProbeRecorder } from '#core/review/analyzer.ts';
import { maskDeep } from '#core/review/masking.ts';
import { type Database, nearestTo } from '../databases.ts';
import type { DatabaseObservation } from '../rule.ts';
import type { StaticReview } from '../static.ts';
import { Stopped } from './apply.ts';
import { startAtBase } from './base.ts';
import { imageCache } from './cache.ts';
import { type Facts, ruleOn } from './claims.ts';
import { allReads, brief, locksOfFile, plansOf } from './exhibits.ts';
import { migrationsToProve, PROOF } from './plan.ts';
import { platformOf } from './platform.ts';
import { readSecrecy, type Secrecy } from './secrecy.ts';
import { tryChange } from './trial.ts';

interface Proving {
  context: AnalysisContext;
  review: StaticReview;
  recorderOf: (probeId: string) => ProbeRecorder;
  changed: ReadonlySet<string>;
  secrecy: Secrecy;
}

function observationsOn(database: Database, { observations, change }: StaticReview): DatabaseObservation[] {
  const isOwn = (file: string): boolean => {
    const holder = change.head.postgres.find(({ migrations }) => migrations.some(({ path }) => path === file));
    return (holder ?? nearestTo(file, change.head.postgres)) === database;
  };
  return observations.filter(({ claim, file }) => claim !== null && isOwn(file));
}

/** The base is all that comes before the first changed migration. */
async function runOnPostgres(database: Database, proving: Proving): Promise<{ facts: Facts; summary: string }> {
  const { context, review, changed, secrecy } = proving;
  const first = database.migrations.findIndex(({ path }) => changed.has(path));
  const [base, migrations] = [database.migrations.slice(0, first), database.migrations.slice(first)];
  const platform = platformOf(database);
  const limits = { signal: context.signal, timeoutMs: context.config.databaseProof.timeout * 1000 };
  const { postgres, isCached } = await startAtBase(
    { migrations: base, hasSecret: base.some(({ up }) => secrecy.hasSecret(up)) },
    { cache: imageCache(context.cache), limits, platform },
  );
  try {
    const claims = observationsOn(database, review).flatMap(({ claim }) => claim ?? []);
    const usesRowSecurity = review.secured.has(database.root);
    const facts = await tryChange(postgres, { migrations, changed, claims, usesRowSecurity, platform });
    const start = base.length > 0 ? count(base.length, 'earlier one') : 'an empty database';
    const applied = count(migrations.length, 'migration');
    return { facts, summary: `Postgres ran ${applied} on top of ${start}${isCached ? ', from the cache' : ''}.` };
  } finally {
    postgres.close();
  }
}

/** Gives the confirmed findings their evidence, and withdraws the others. Returns a row for each of those. */
function revise(database: Database, facts: Facts, { review, recorderOf, secrecy }: Proving): string[][] {
  return observationsOn(database, review).flatMap((observation) => {
    const { rule, file, line, what } = observation;
    const ruling = ruleOn(observation, facts);
    const recorder = recorderOf(`database/${rule.category}`);
    if ('evidence' in ruling) {
      const evidence = maskDeep(ruling.evidence, { text: secrecy.mask });
      const confidence = ruling.isProved ? 'proved' : observation.confidence;
      recorder.revise(observation, { ...observation, evidence, confidence });
      return [];
    }
    recorder.revise(observation, null);
    return [[rule.id, `${file}:${line}`, what.replaceAll('`', ''), ruling.contradiction]];
  });
}

function exhibitsOf({ outcomes, accesses }: Facts, withdrawn: string[][], { mask }: Secrecy): Exhibit[] {
  const byFile = groupBy(outcomes, ({ statement }) => statement.file);
  const columns = ['Rule', 'Place', 'It said', 'Postgres showed'];
  const exhibits: Exhibit[] = [
    { kind: 'table', title: 'Findings withdrawn', columns, rows: withdrawn },
    ...[...byFile].map(([path, own]) => locksOfFile(path, own, mask)),
    allReads(accesses),
    ...accesses.flatMap(plansOf),
  ];
  return exhibits.filter((exhibit) => exhibit.kind === 'text' || exhibit.rows.length > 0);
}

function describeStop({ at, message }: Stopped, { mask }: Secrecy): string {
  const place = typeof at === 'string' ? `while ${at}` : `at ${at.file}:${at.line}, \`${brief(at, mask)}\``;
  return `It stopped ${place}: ${mask(message)}. The static findings stand.`;
}

async function proveDatabase(database: Database, proving: Proving): Promise<{ hasRun: boolean; note: string }> {
  const { secrecy, recorderOf } = proving;
  const attach = (exhibit: Exhibit): void => recorderOf(PROOF).attach(maskDeep(exhibit, { text: secrecy.mask }));
  try {
    const { facts, summary } = await runOnPostgres(database, proving);
    const withdrawn = revise(database, facts, proving);
    for (const exhibit of exhibitsOf(facts, withdrawn, secrecy)) attach(exhibit);
    const outcome =
      withdrawn.length > 0 ? ` ${count(withdrawn.length, 'finding was', 'findings were')} withdrawn.` : '';
    return { hasRun: true, note: summary + outcome };
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    const { at } = error;
    if (typeof at !== 'string') attach({ kind: 'text', title: `Stopped at ${at.file}:${at.line}`, text: at.text });
    return { hasRun: false, note: describeStop(error, secrecy) };
  }
}

/** Runs the changed migrations on an embedded Postgres, and holds the static findings against what it did. */
export async function prove(
  context: AnalysisContext,
  review: StaticReview,
  recorderOf: Proving['recorderOf'],
): Promise<void> {
  const recorder = recorderOf(PROOF);
  if (!context.config.databaseProof.enabled) return recorder.end('skipped', `Turned off in ${CONFIG_PATH}.`);
  if (isSwitchedOn(process.env.GATEHOUSE_NO_PROOF)) return recorder.end('skipped', 'Turned off by GATEHOUSE_NO_PROOF.');
  const changed = new Set(migrationsToProve(context.snapshot));
  const databases = review.change.head.postgres.filter(({ migrations }) =>
    migrations.some(({ path }) => changed.has(path)),
  );
  if (databases.length === 0) return recorder.end('skipped', 'The changed migrations are not for Postgres.');
  const scripts = databases.flatMap(({ migrations }) => migrations.map(({ up }) => up));
  const proving = { context, review, recorderOf, changed, secrecy: await readSecrecy(scripts, context) };
  const results = [];
  for (const database of databases) results.push(await proveDatabase(database, proving));
  recorder.end(results.every(({ hasRun }) => hasRun) ? 'ran' : 'skipped', results.map(({ note }) => note).join(' '));
}
