import { FENCE } from './fences.ts';
import { MAX_PARAGRAPH_CHARACTERS, withoutEmbeddedData } from './limits.ts';

/** A Markdown block with its line. It is read leniently, and code is kept exactly as it was written. */
export type Block = { line: number } & (
  | { kind: 'heading'; level: number; text: string }
  /** A paragraph or a list item. `depth` is an item's indentation, and -1 for a paragraph. */
  | { kind: 'text'; depth: number; text: string }
  | { kind: 'code'; language: string; lines: string[]; isClosed: boolean }
  | { kind: 'row'; cells: string[]; columns: string[] }
);

/** The blocks that begin at a line, and how many lines they take. */
type Reader = (lines: readonly string[], at: number) => { blocks: Block[]; length: number } | null;

const BULLET = /^\s*(?:[-*+•–]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;
const HEADING = /^ {0,3}(#{1,6})(?:\s+|(?<=##)(?=\p{L}))(.*)/u;
const DIVIDER = /^(?=.*\|)[\s|:]*-[-\s|:]*$/;
const PROMPT = /^\s*\$ /;
const LABELLED = /^\s*[*_]*\p{L}[\p{L} ]{0,24}[*_]*:/u;
const CELL = /(?:(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\\.|[^|])*(?:\||$)/g;

function lengthWhile(lines: readonly string[], from: number, holds: (line: string, at: number) => boolean): number {
  let at = from;
  while (at < lines.length && holds(lines[at] ?? '', at)) at++;
  return at - from;
}

const readComment: Reader = (lines, at) => {
  if (!/^\s*<!--/.test(lines[at] ?? '')) return null;
  const length = lengthWhile(lines, at, (line) => !line.includes('-->')) + 1;
  return at + length > lines.length ? null : { blocks: [], length };
};

const readFence: Reader = (lines, at) => {
  const [, margin = '', fence, language = ''] = FENCE.exec(lines[at] ?? '') ?? [];
  if (fence === undefined) return null;
  const indent = new RegExp(`^[\\s${margin.includes('>') ? '>' : ''}]{0,${margin.length}}`);
  // A fence with a language never closes one, so the block before it was left open.
  const length = lengthWhile(lines, at + 1, (line) => !line.replace(indent, '').trim().startsWith(fence));
  const isClosed = /^[\s>]*[`~]+\s*$/.test(lines[at + 1 + length] ?? '');
  const body = lines.slice(at + 1, at + 1 + length).map((line) => line.replace(indent, ''));
  const block: Block = { kind: 'code', line: at + 1, language: language.toLowerCase(), lines: body, isClosed };
  return { blocks: [block], length: length + (isClosed ? 2 : 1) };
};

/** Code without a fence: it begins with a prompt, or is indented after a blank line. Its `line` is the one above it. */
const readBareCode: Reader = (lines, at) => {
  const first = lines[at] ?? '';
  const isIndented = /^(?: {4}|\t)/.test(first) && !lines[at - 1]?.trim() && !BULLET.test(first);
  if (!PROMPT.test(first) && !(isIndented && !LABELLED.test(first))) return null;
  const length = lengthWhile(lines, at, (line) => [BULLET, HEADING, FENCE, /^\s*$/].every((end) => !end.test(line)));
  const indent = new RegExp(`^\\s{0,${first.search(/\S/)}}`);
  const body = lines.slice(at, at + length).map((line) => line.replace(indent, ''));
  return { blocks: [{ kind: 'code', line: at, language: '', lines: body, isClosed: true }], length };
};

const readHeading: Reader = (lines, at) => {
  const [first = '', next = ''] = lines.slice(at, at + 2);
  const [, marks, written = ''] = HEADING.exec(first) ?? [];
  const text = written.trimEnd().replace(/\s#+$/, '').trimEnd();
  if (marks) return { blocks: [{ kind: 'heading', line: at + 1, level: marks.length, text }], length: 1 };
  if (!/^(?:={3,}|-{3,})\s*$/.test(next) || BULLET.test(first) || first.includes('`')) return null;
  const level = next.startsWith('=') ? 1 : 2;
  return { blocks: [{ kind: 'heading', line: at + 1, level, text: first.trim() }], length: 2 };
};

function cellsOf(line: string): string[] {
  const cells = line.trim().replace(/^\|/, '').match(CELL) ?? [];
  return cells.filter((cell) => cell !== '').map((cell) => cell.replace(/\|$/, '').trim());
}

function startsTable(lines: readonly string[], at: number): boolean {
  return /^\s*\|/.test(lines[at] ?? '') || DIVIDER.test(lines[at + 1] ?? '');
}

const readTable: Reader = (lines, at) => {
  if (!startsTable(lines, at)) return null;
  const length = 1 + lengthWhile(lines, at + 1, (line) => line.includes('|'));
  const columns = cellsOf(lines[at] ?? '');
  // People leave out the divider, and then the first row may be no header.
  const first = DIVIDER.test(lines[at + 1] ?? '') ? 2 : Number(!lines[at]?.includes('`'));
  const blocks = lines.slice(at + first, at + length).map((line, index): Block => {
    return { kind: 'row', line: at + first + index + 1, cells: cellsOf(line), columns: first > 0 ? columns : [] };
  });
  return { blocks, length };
};

function readText(lines: readonly string[], at: number): { blocks: Block[]; length: number } {
  const first = lines[at] ?? '';
  const depth = BULLET.test(first) ? first.replaceAll('\t', '    ').search(/\S/) : -1;
  let room = MAX_PARAGRAPH_CHARACTERS - first.length;
  const goesOn = (line: string, index: number): boolean =>
    (room -= line.length + 1) > 0 &&
    [BULLET, HEADING, FENCE, PROMPT, LABELLED, /^[-=\s]*$/].every((start) => !start.test(line)) &&
    !startsTable(lines, index);
  const length = 1 + lengthWhile(lines, at + 1, goesOn);
  const own = lines.slice(at, at + length).map((line) =>
    line
      .replace(/^(?:\s*>)+/, '')
      .replace(BULLET, '')
      .trim(),
  );
  return { blocks: [{ kind: 'text', line: at + 1, depth, text: own.join('\n') }], length };
}

const READERS: Reader[] = [
  (lines, at) => (/^[-=*_\s]*$/.test(lines[at] ?? '') ? { blocks: [], length: 1 } : null),
  readComment,
  readFence,
  readHeading,
  readBareCode,
  readTable,
];

export function blocksOf(markdown: string): Block[] {
  const lines = withoutEmbeddedData(markdown).split(/\r\n?|\n/);
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length;) {
    const from = at;
    const read = READERS.reduce<ReturnType<Reader>>((found, reader) => found ?? reader(lines, from), null);
    const { blocks: found, length } = read ?? readText(lines, at);
    for (const block of found) blocks.push(block);
    at += length;
  }
  return blocks;
}

/** The content of each piece of inline code. */
export function codeSpansOf(text: string): string[] {
  return [...text.matchAll(/(?<!`)(`+)(?!`)([^]*?[^`])\1(?!`)/g)].map(([, , code = '']) =>
    code.replaceAll('\n', ' ').trim(),
  );
}

/** On one line, without bold marks. */
export function unadorned(text: string): string {
  return text
    .replaceAll(/\*\*|(?<!\w)__(?=\w+[ :])|(?<=:)__/g, '')
    .replaceAll(/\s+/g, ' ')
    .trim();
}
