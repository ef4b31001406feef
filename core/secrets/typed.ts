import { secretIdOf } from './identity.ts';

/** A value may be pasted bare, or inside quotes, an assignment or a sentence. */
const PIECES = [/\S+/g, /[^\s"'`]+/g, /[^\s"'`=:@,;()<>[\]{}]+/g];

/** Hides the run's own values in text that a person typed. They are not stored, but their ids give them away. */
export function maskKnownValues(text: string, key: Buffer, ids: ReadonlySet<string>): string {
  const isKnown = (piece: string): boolean => [true, false].some((place) => ids.has(secretIdOf(key, piece, place)));
  const hide = (piece: string): string => {
    const value = [piece, piece.replace(/[.,;:!?]$/, '')].find(isKnown);
    return value === undefined ? piece : `***${piece.slice(value.length)}`;
  };
  return PIECES.reduce((masked, pattern) => masked.replaceAll(pattern, hide), text);
}
