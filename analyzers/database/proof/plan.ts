import type { ProbePlan } from '#core/model/probe.ts';
import { count } from '#core/model/wording.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { Snapshot } from '#core/snapshot/snapshot.ts';
import { changedSql } from '../files.ts';
import { dialectOfPath, POSTGRES } from '../migrations/dialect.ts';
import { ownPlacement } from '../migrations/find.ts';

export const PROOF = 'database/proof';

/** A down file is never run, and a deleted migration leaves nothing to run. */
export function migrationsToProve(snapshot: Snapshot): string[] {
  return changedSql(snapshot)
    .filter(({ status }) => status !== 'deleted')
    .map(({ path }) => path)
    .filter((path) => (ownPlacement(path)?.part ?? 'down') !== 'down')
    .filter((path) => (dialectOfPath(path)?.name ?? POSTGRES) === POSTGRES);
}

export function planProof({ snapshot }: AnalysisContext): ProbePlan[] {
  const files = migrationsToProve(snapshot);
  const why = `${count(files.length, 'migration')} changed`;
  return files.length > 0 ? [{ id: PROOF, why, gates: ['review-defects'], rules: [], files }] : [];
}
