import type { SecretMatch } from '../detect/match.ts';
import { isProduction } from '../judge/production.ts';
import type { Source } from '../source.ts';

/** 0 where the project allows a value, 1 in a test or a doc, 2 in production code. */
function weightOf(path: string, match: SecretMatch): number {
  return match.allowedBy === null ? 1 + Number(isProduction(path)) : 0;
}

/** The values that one side of a change already had. */
export class EarlierValues {
  readonly #weights = new Map<string, number>();

  add({ path, matches }: Source): void {
    for (const match of matches) {
      this.#weights.set(match.value, Math.max(weightOf(path, match), this.#weights.get(match.value) ?? 0));
    }
  }

  /** A value that only moved is not new, unless it moved into production code or lost its allowance. */
  isNew(path: string, match: SecretMatch): boolean {
    return weightOf(path, match) > (this.#weights.get(match.value) ?? -1);
  }
}
