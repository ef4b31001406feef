/** `TEST_EFFORT=50` gives the seeded tests fifty times their cases, and `TEST_SEED` other ones. */
export function cases(usual: number): number {
  return usual * Number(process.env.TEST_EFFORT ?? 1);
}

export const SEED = Number(process.env.TEST_SEED ?? 1);
