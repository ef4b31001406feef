import { printableLines } from './terminal.ts';

/** JSON escapes the controls below U+0020 alone. Terminals act on others too, and their escapes are valid JSON. */
export function formatJson(value: unknown): string {
  return `${printableLines(JSON.stringify(value, null, 2))}\n`;
}
