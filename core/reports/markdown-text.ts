import type { TraceStep } from '../model/finding.ts';
import { splitCodeSpans } from '../model/wording.ts';
import { printable, printableLines } from './terminal.ts';

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Text that stays text on one line. A zero-width space keeps GitHub from making a mention or a link of it. */
export function plain(text: string): string {
  return printable(text)
    .replaceAll(/[\\`*_[\]<>&|~$#]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&')
    .replaceAll(/@(?=\w)|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/g, '$&\u200B');
}

export function code(text: string): string {
  const fence = '`'.repeat(longestBackticks(text) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return `${fence}${padding}${printable(text) || ' '}${padding}${fence}`;
}

/** A finding's words, in which backticks enclose code and nothing else is markup. */
export function prose(text: string): string {
  return splitCodeSpans(text)
    .map((part, index) => (index % 2 === 1 ? code(part) : plain(part)))
    .join('');
}

export function placeOf({ file, line }: { file: string; line: number }): string {
  return code(`${file}:${line}`);
}

export function numberedList(items: readonly string[]): string {
  return items.map((item, index) => `${index + 1}. ${item}`).join('\n');
}

export function traceList(trace: readonly TraceStep[]): string {
  return numberedList(trace.map((step) => `${placeOf(step)} ${prose(step.note)}`));
}

export function codeBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(2, longestBackticks(text)) + 1);
  return `${fence}${language}\n${printableLines(text)}\n${fence}`;
}

/** The cells are Markdown already. Even inside code, a pipe would end its cell. */
export function table(headings: readonly string[], rows: readonly string[][]): string {
  const escapePipes = (cell: string): string =>
    cell.replaceAll(/(\\*)\|/g, (all, slashes: string) => (slashes.length % 2 === 1 ? all : `${slashes}\\|`));
  const lines = [headings, headings.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map(escapePipes).join(' | ')} |`,
  );
  return lines.join('\n');
}

/** Joins blocks, and leaves out the empty ones. */
export function document(blocks: readonly string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
