const SEGMENTS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /^[^aeiouy]*$|[^aeiouy]{6}|q[^ul]|j[^aeiousw]|[vz][^aeiouylrz]|\d/i;
const MIN_WORD_LENGTH = 3;
const MIN_RANDOM_LENGTH = 12;
const MIN_RANDOM_ENTROPY = 2.5;
const MAX_RANDOM_WORD_SHARE = 0.7;
const SAMPLE_LENGTH = 512;

/** Shannon entropy, in bits a character. */
export function entropyOf(value: string): number {
  const counts = new Map<string, number>();
  let total = 0;
  for (const character of value) {
    counts.set(character, (counts.get(character) ?? 0) + 1);
    total++;
  }
  return [...counts.values()].reduce((bits, count) => bits + (count / total) * Math.log2(total / count), 0);
}

/** `dbAPIKey_2` is db, api, key, 2. */
export function wordsOf(name: string): string[] {
  return (name.match(SEGMENTS) ?? []).map((word) => word.toLowerCase());
}

function wordShare(value: string): number {
  const segments = value.match(SEGMENTS) ?? [];
  const words = segments.filter((segment) => segment.length >= MIN_WORD_LENGTH && !UNPRONOUNCEABLE.test(segment));
  return segments.length === 0 ? 1 : words.join('').length / segments.join('').length;
}

/** Entropy alone rates a long identifier as highly as a token, so the share of pronounceable words counts too. */
export function looksRandom(value: string): boolean {
  if (value.length < MIN_RANDOM_LENGTH) return false;
  const sample = value.slice(0, SAMPLE_LENGTH);
  return wordShare(sample) < MAX_RANDOM_WORD_SHARE && entropyOf(sample) > MIN_RANDOM_ENTROPY;
}
