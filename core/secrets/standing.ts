import type { Decision } from '../model/decision.ts';
import { isOnHead, SECRET_VERDICTS, type Secret, type SecretFacts, type SecretVerdict } from '../model/secret.ts';

function holdOf(verdict: SecretVerdict, facts: SecretFacts): Secret['holds'] {
  if (verdict === 'undecided') return 'waiting';
  // Revoking is half of the work: the value must also leave the code.
  return verdict === 'found' || (verdict === 'rotated' && isOnHead(facts)) ? 'fail' : null;
}

/** An analyst's verdict overrides the engine's, until it is reopened. */
export function applyVerdicts(facts: SecretFacts, decisions: Decision[] = []): Secret {
  const analysts = SECRET_VERDICTS.find((verdict) => verdict === decisions.at(-1)?.action);
  const verdict = analysts ?? facts.engineVerdict;
  return { ...facts, verdict, decidedBy: analysts ? 'analyst' : 'engine', holds: holdOf(verdict, facts), decisions };
}
