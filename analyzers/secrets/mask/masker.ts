import type { Masker } from '#core/review/masking.ts';
import { collect, type Span } from '../detect/hit.ts';
import { MASK, type Scanner, type SecretMatch } from '../detect/match.ts';
import { findKeyLines, PRIVATE_KEY } from '../detect/private-keys.ts';
import { isWeak, KnownValues } from './known-values.ts';

interface Hidden extends Span {
  /** The quotes, escapes and indentation between a key's lines stay, so that the code around it still reads. */
  isKey?: boolean;
}

/** No text shorter than this can hold a value that is worth hiding. */
const MIN_TEXT_LENGTH = 4;
const MAX_REMEMBERED_LENGTH = 2000;
const PUBLIC_BLOCK = /BEGIN [A-Z ]{0,20}(?:CERTIFICATE|PUBLIC KEY)[A-Z ]{0,20}-----[A-Za-z0-9+/=\s]{0,20000}-----END/g;
const KEY_PARTS = /\\+[nr]|(?<=\s)\+(?=\s)|([A-Za-z0-9+/=]+)/g;
const ASSIGNMENT = /[:=](?<=([\w.-]{1,80})[\\"']{0,2} ?.) ?[\\"'`]{0,2}([^\s"'`\\,;]{1,80})/g;

function cover(text: string, isKey = false): string {
  if (isKey) return text.replaceAll(KEY_PARTS, (part, data?: string) => (data === undefined ? part : MASK));
  return text.replaceAll(/[^\r\n]+/g, MASK);
}

function hide(text: string, spans: Hidden[]): string {
  const merged: Hidden[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  const parts = merged.map(
    ({ start, end, isKey }, position) =>
      text.slice(merged[position - 1]?.end ?? 0, start) + cover(text.slice(start, end), isKey),
  );
  return parts.join('') + text.slice(merged.at(-1)?.end ?? 0);
}

/** A certificate repeats the public half of its key. */
function outsidePublicBlocks(text: string, spans: Span[]): Span[] {
  if (spans.length === 0) return spans;
  const blocks = collect(PUBLIC_BLOCK, text, ({ 0: block, index }) => ({ start: index, end: index + block.length }));
  return spans.filter((span) => !blocks.some(({ start, end }) => start <= span.start && span.end <= end));
}

function hiddenPartOf({ rule, start, end, prefix }: SecretMatch): Hidden {
  return { start: start + prefix.length, end, isKey: rule.id === PRIVATE_KEY.id };
}

/** An excerpt has lost its file's syntax, in which `password: postgres` was a literal and no variable. */
function findQuotedAssignments(text: string, assignments: ReadonlySet<string>): Span[] {
  if (assignments.size === 0) return [];
  return collect(ASSIGNMENT, text, ({ 0: whole, 1: name = '', 2: value = '', index }) => {
    const end = index + whole.length;
    return assignments.has(`${name}=${value}`) ? { start: end - value.length, end } : null;
  });
}

/** Hides what the scanner finds in a text, and the `known` values wherever they stand. */
export function createMasker(scanner: Scanner, known: Iterable<SecretMatch>): Masker {
  const matches = [...known];
  const values = new KnownValues(matches);
  const weakAssignments = new Set(
    matches.filter(({ name, value }) => name && isWeak(value)).map(({ name, value }) => `${name}=${value}`),
  );
  const masked = new Map<string, string>();

  const spansIn = (path: string, text: string): Hidden[] => {
    const found = scanner.scan(path, text);
    const strangers = found.filter(({ value }) => !values.has(value));
    return [
      ...found.map(hiddenPartOf),
      ...findKeyLines(text).map(({ start, end }) => ({ start, end, isKey: true })),
      ...outsidePublicBlocks(text, values.find(text)),
      ...(strangers.length > 0 ? outsidePublicBlocks(text, new KnownValues(strangers).find(text)) : []),
    ];
  };

  return {
    file: (path, text) => hide(text, spansIn(path, text)),
    text(text) {
      if (text.length < MIN_TEXT_LENGTH) return text;
      const result =
        masked.get(text) ?? hide(text, [...spansIn('', text), ...findQuotedAssignments(text, weakAssignments)]);
      if (text.length <= MAX_REMEMBERED_LENGTH) masked.set(text, result);
      return result;
    },
  };
}
