import { type Paint, painter, printableLines } from '#core/reports/terminal.ts';

export function isColoured(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR === undefined ? stream.isTTY && TERM !== 'dumb' : FORCE_COLOR !== '0';
}

export const paint: Paint = painter(isColoured(process.stdout));

/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(text);
}

export function printLines(lines: readonly string[]): void {
  print(`${lines.join('\n')}\n`);
}

/** Diagnostics go to stderr. */
export function say(message: string): void {
  process.stderr.write(`${printableLines(message)}\n`);
}
