import { findAssignments } from './assignments.ts';
import { findAuthorizations, findCommandPasswords, findUrlCredentials } from './credentials.ts';
import { type Hit, matchAt } from './hit.ts';
import type { Scanner, SecretMatch } from './match.ts';
import type { SecretPolicy } from './policy.ts';
import { findPrivateKeys } from './private-keys.ts';
import { findTokens } from './tokens.ts';
import { findUnknownTokens } from './unknown-tokens.ts';

type Finder = (text: string, path: string) => Hit[];

/** The most specific first: of two hits on one value, the earlier finder names it. */
const FORMAT_FINDERS: Finder[] = [findPrivateKeys, findTokens];
const CONTEXT_FINDERS: Finder[] = [
  findUrlCredentials,
  findAuthorizations,
  findAssignments,
  findCommandPasswords,
  findUnknownTokens,
];

const ALLOW_COMMENT = 'gitleaks:allow';
const ASSIGNED_NAME = /(?<=([A-Za-z_][\w.-]{0,80})[\\"'\]]{0,4}[ \t]{0,40}(?:=>|:=|[:=])[ \t]{0,40}[\\"'`]{0,4})/y;
const MAX_REMEMBERED_CHARACTERS = 64_000_000;

/** Where hits overlap, the more specific rule names them, and the match covers them all so that nothing stays unmasked. */
function merge(hits: readonly Hit[]): Hit[] {
  const ranked = hits.map((hit, rank) => ({ hit, rank })).sort((a, b) => a.hit.start - b.hit.start || a.rank - b.rank);
  const merged: typeof ranked = [];
  for (const next of ranked) {
    const last = merged.at(-1);
    if (!last || next.hit.start >= last.hit.end) merged.push(next);
    else
      merged[merged.length - 1] =
        next.rank < last.rank ? { ...next, hit: join(next.hit, last.hit) } : { ...last, hit: join(last.hit, next.hit) };
  }
  return merged.map(({ hit }) => hit);
}

function join(specific: Hit, other: Hit): Hit {
  const start = Math.min(specific.start, other.start);
  const prefix = start === specific.start ? specific.prefix : '';
  return { ...specific, start, end: Math.max(specific.end, other.end), prefix, name: specific.name ?? other.name };
}

interface Line {
  number: number;
  text: string;
  hasAllowComment: boolean;
}

/** Offsets must not decrease. Each line is then read once, however many values it holds. */
function lineReader(text: string): (offset: number) => Line {
  let line: Line = { number: 0, text: '', hasAllowComment: false };
  let end = -1;
  return (offset) => {
    if (offset <= end) return line;
    let { number } = line;
    let start = 0;
    for (; end < offset; number++) {
      start = end + 1;
      const lineBreak = text.indexOf('\n', start);
      end = lineBreak < 0 ? text.length : lineBreak;
    }
    const content = text.slice(start, end);
    line = { number, text: content, hasAllowComment: content.includes(ALLOW_COMMENT) };
    return line;
  };
}

function scanText(path: string, text: string, finders: readonly Finder[], policy?: SecretPolicy): SecretMatch[] {
  const hits = finders.flatMap((find) => find(text, path));
  if (hits.length === 0) return [];
  const lineAt = lineReader(text);
  return merge(hits).map(({ rule, start, end, prefix = '', name, isWellFormed = null }) => {
    const [first, last] = [lineAt(start), lineAt(end - 1)];
    const value = text.slice(start, end);
    const isCommented = first.hasAllowComment || last.hasAllowComment;
    const allowedBy = isCommented
      ? `a ${ALLOW_COMMENT} comment`
      : (policy?.allowance({ rule, path, value, line: first.text }) ?? null);
    const place = { start, end, line: first.number, endLine: last.number };
    return {
      rule,
      value,
      ...place,
      prefix,
      name: name ?? matchAt(ASSIGNED_NAME, text, start)?.[1] ?? null,
      isWellFormed,
      allowedBy,
    };
  });
}

/** A scanner remembers the files that it read, so judging and masking share one scan. Make one for each run. */
export function createScanner(policy?: SecretPolicy): Scanner {
  const finders = [...FORMAT_FINDERS, ...(policy ? [policy.find] : []), ...CONTEXT_FINDERS];
  const scanned = new Map<string, { text: string; matches: SecretMatch[] }[]>();
  let remembered = 0;
  return {
    scan(path, text) {
      if (path === '') return scanText(path, text, finders, policy);
      const versions = scanned.get(path) ?? [];
      const matches = versions.find((version) => version.text === text)?.matches;
      if (matches) return [...matches];
      const fresh = scanText(path, text, finders, policy);
      remembered += text.length;
      if (remembered <= MAX_REMEMBERED_CHARACTERS) scanned.set(path, [...versions, { text, matches: fresh }]);
      return [...fresh];
    },
  };
}
