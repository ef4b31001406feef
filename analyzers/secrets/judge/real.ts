import type { Criterion } from '#core/model/secret.ts';
import type { SecretMatch } from '../detect/match.ts';
import type { Sighting } from '../source.ts';
import { holdsPlaceholderWord, whyMadeUp } from './placeholder.ts';
import { whyDocumented, whyLocalDefault } from './published.ts';
import { looksRandom } from './randomness.ts';

const ARMOUR = /-----[A-Z\d ]+-----|\\[nr]/g;
/** Enough to tell a key from a placeholder, however long the value is. */
const JUDGED_CHARACTERS = 4000;

/** What the issuer made up: no public prefix, and no armour around a key. */
function secretPart({ value, prefix }: SecretMatch): string {
  const bare = value.slice(0, JUDGED_CHARACTERS).replaceAll(ARMOUR, '').trim();
  return bare.startsWith(prefix) ? bare.slice(prefix.length) : bare;
}

function whyNotReal(sighting: Sighting, part: string): string | null {
  const { match } = sighting;
  const reason = whyDocumented(match.value) ?? whyLocalDefault(sighting) ?? whyMadeUp(part);
  if (reason || looksRandom(part)) return reason;
  return match.isWellFormed === false
    ? `It fails the check of its format (${match.rule.name}), and is not random.`
    : null;
}

function doubtAbout({ rule, isWellFormed }: SecretMatch, part: string): string | null {
  if (isWellFormed === false) {
    return `It looks random, but fails the check of its format (${rule.name}). It is made up, or a real one that was mistyped or cut.`;
  }
  // Thousands of random characters are bound to spell something.
  if (rule.kind === 'private-key' || !looksRandom(part) || !holdsPlaceholderWord(part)) return null;
  return 'It holds a placeholder word, but the rest of it looks random, so the word may be there by chance.';
}

function describeReal({ rule, isWellFormed }: SecretMatch, part: string): string {
  const nature = looksRandom(part) ? 'looks random' : 'looks like a password that a person chose';
  const rest = `${nature}, and is no placeholder or known example.`;
  if (isWellFormed) return `It has a known format (${rule.name}) and passes that format’s check. It ${rest}`;
  return rule.isProviderFormat ? `It has a known format (${rule.name}). It ${rest}` : `It ${rest}`;
}

export function judgeReal(sighting: Sighting): Criterion {
  const part = secretPart(sighting.match);
  const reason = whyNotReal(sighting, part);
  if (reason) return { id: 'real', result: false, evidence: reason };
  const doubt = doubtAbout(sighting.match, part);
  return { id: 'real', result: doubt ? null : true, evidence: doubt ?? describeReal(sighting.match, part) };
}
