import type { Ledger } from '../decisions/ledger.ts';
import { isOnHead, SECRET_VERDICTS, type Secret, type SecretFacts, type SecretVerdict } from '../model/secret.ts';

function holdOf(verdict: SecretVerdict, facts: SecretFacts): Secret['holds'] {
  if (verdict === 'undecided') return 'waiting';
  // Revoking is half of the work: the value must also leave the code.
  return verdict === 'found' || (verdict === 'rotated' && isOnHead(facts)) ? 'fail' : null;
}

/** An analyst's verdict overrides the engine's, until it is reopened. */
export function applyVerdicts(facts: SecretFacts, ledger: Ledger): Secret {
  const decisions = ledger.counted(facts.id, facts.file);
  const analysts = SECRET_VERDICTS.find((verdict) => verdict === decisions.at(-1)?.action);
  const verdict = analysts ?? facts.engineVerdict;
  const wouldHold =
    facts.engineVerdict !== 'clean' || facts.isAllowedInPlace || decisions.some(({ action }) => action === 'found');
  const isAuthorsWord = wouldHold && ledger.lacksSecond(analysts ? decisions : [], facts.file);
  const holds = holdOf(verdict, facts) ?? (isAuthorsWord && (analysts || facts.isAllowedInPlace) ? 'waiting' : null);
  return { ...facts, verdict, decidedBy: analysts ? 'analyst' : 'engine', holds, decisions };
}
