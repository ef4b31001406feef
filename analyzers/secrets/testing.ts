import type { Secret } from '#core/model/secret.ts';
import type { ReviewRequest } from '#core/review/run.ts';
import type { Files } from '#testing/repository.ts';
import type { Workbench } from '#testing/review.ts';
import { randomText } from '#testing/secrets.ts';
import { secretsAnalyzer } from './analyzer.ts';
import { holdsPlaceholderWord } from './judge/placeholder.ts';

/** Draws again where chance spells a placeholder word, which would rightly change the verdict. */
export function unambiguous(draw = (): string => `${randomText(10)}7${randomText(10)}4${randomText(10)}`): string {
  const value = draw();
  return holdsPlaceholderWord(value) ? unambiguous(draw) : value;
}

export async function secretsOf(bench: Workbench, files: Files, scope?: ReviewRequest['scope']): Promise<Secret[]> {
  return (await bench.review(files, { analyzers: [secretsAnalyzer], ...(scope && { scope }) })).secrets;
}
