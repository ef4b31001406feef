import { memoize } from '#core/model/collections.ts';
import type { Report } from '#core/model/run.ts';
import { formatJson } from '#core/reports/json.ts';
import { formatText } from '#core/reports/text.ts';
import { splitLines } from '#core/text/decode.ts';
import { paint, print } from './output.ts';

export interface ReportFlags {
  format: 'text' | 'json';
  verbose?: boolean;
}

/** `textOf` gives a file's masked head side. */
export function printReport(
  report: Report,
  flags: ReportFlags,
  textOf: (path: string) => string | null | undefined,
): void {
  if (flags.format === 'json') return print(formatJson(report));
  const linesOf = memoize((path: string) => splitLines(textOf(path) ?? ''));
  const lineAt = (path: string, line: number): string | undefined => linesOf(path)[line - 1];
  print(formatText(report, { paint, lineAt, isVerbose: flags.verbose === true }));
}
