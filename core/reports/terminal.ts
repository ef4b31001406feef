import { stripVTControlCharacters, styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

/** Makes text safe for a terminal, and styles it where colour is wanted. */
export type Paint = (style: Style, text: string) => string;

const UNPRINTABLE = /[^\P{Cc}\n]|[\u202A-\u202E\u2066-\u2069]/gu;

function escaped(character: string): string {
  return character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a repository could otherwise move the cursor, retitle the window or fake a line of the report. */
export function printable(text: string): string {
  return printableLines(text).replaceAll('\n', ' ');
}

export function printableLines(text: string): string {
  return text.replaceAll(UNPRINTABLE, escaped);
}

export function painter(isColoured: boolean): Paint {
  return (style, text) => (isColoured ? styleText(style, printable(text), { validateStream: false }) : printable(text));
}

/** Pads every column but the last. Cells may be painted already. */
export function columns(rows: readonly string[][], indent = ''): string[] {
  const widthOf = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths = (rows[0] ?? []).map((_cell, index) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[index])), 0),
  );
  const pad = (cell: string, index: number): string => cell + ' '.repeat((widths[index] ?? 0) - widthOf(cell));
  return rows.map((row) => indent + row.map(pad).join('  ').trimEnd());
}
