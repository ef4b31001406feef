import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#core/model/errors.ts';
import { cases, SEED } from '#testing/effort.ts';
import { mutated, sample } from '#testing/mutate.ts';
import { PARSERS, snapshotOfPatch } from '#testing/parsers.ts';
import { temporaryFolder } from '#testing/temporary.ts';

test.each(PARSERS)('%s, mutated, is read or refused as bad input', async (_name, input, read) => {
  const around = { snapshot: await snapshotOfPatch(sample('change.patch')), folder: temporaryFolder() };
  expect(await read(input, around)).toBeTruthy();
  const survives = async (text: string): Promise<void> => {
    try {
      await read(text, around);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  await fc.assert(fc.asyncProperty(mutated(input), survives), {
    seed: SEED,
    numRuns: cases(100),
    includeErrorInReport: true,
  });
});
