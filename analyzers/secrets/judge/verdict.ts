import type { Tracking } from '#core/git/ls-files.ts';
import type { Criterion, Judgement } from '#core/model/secret.ts';
import type { Sighting } from '../source.ts';
import { judgeHardcoded } from './hardcoded.ts';
import { judgeProduction } from './production.ts';
import { judgeReal } from './real.ts';

export interface Verdict extends Pick<Judgement, 'engineVerdict' | 'engineReason' | 'criteria'> {
  /** Whether it may open something, wherever it stands. */
  mayBeLive: boolean;
}

function decide(
  [real, hardcoded, production]: [Criterion, Criterion, Criterion],
  allowedBy: string | null,
  isStrict: boolean,
): [Verdict['engineVerdict'], string] {
  const safe = [hardcoded, real].find(({ result }) => result === false);
  if (safe) return ['clean', safe.evidence];
  if (allowedBy !== null) return ['clean', `The project allows it through ${allowedBy.replace(/\.$/, '')}.`];
  if (production.result === false) {
    return isStrict
      ? ['undecided', 'It looks real, and under strict a real key in a test or a doc needs an analyst.']
      : ['clean', production.evidence];
  }
  return real.result ? ['found', 'It is real, hardcoded and in production code.'] : ['undecided', real.evidence];
}

/** The three criteria that decide. Exposure never does. */
export function verdictOn(sighting: Sighting, tracking: Tracking, isStrict: boolean): Verdict {
  const real = judgeReal(sighting);
  const hardcoded = judgeHardcoded(sighting, tracking);
  const criteria: [Criterion, Criterion, Criterion] = [real, hardcoded, judgeProduction(sighting.source)];
  const [engineVerdict, engineReason] = decide(criteria, sighting.match.allowedBy, isStrict);
  return { engineVerdict, engineReason, criteria, mayBeLive: real.result !== false && hardcoded.result === true };
}
