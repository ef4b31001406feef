import { MASK } from '../detect/match.ts';
import { createScanner } from '../detect/scanner.ts';
import { hasRandomPart } from '../judge/randomness.ts';
import { createMasker } from './masker.ts';

/** Long enough to be a pasted value or most of one. A commit id has no capital, and stays. */
const MIXED_WORD = /\b(?=\w*[a-z])(?=\w*[A-Z])\w{16,}/g;

/** Typed text has no name or file around a value to tell what it is, so any random word counts. */
export function maskTyped(text: string): string {
  const masked = createMasker(createScanner(), []).text(text);
  return masked.replaceAll(MIXED_WORD, (word) => (hasRandomPart(word) ? MASK : word));
}
