import type { Report, ReportFormat } from '#core/model/run.ts';
import { FORMATTERS } from '#core/reports/formats.ts';
import { version } from '../package.json' with { type: 'json' };
import { paint, print } from './output.ts';

export interface ReportFlags {
  format: ReportFormat;
  verbose?: boolean;
}

export function printReport(report: Report, { format, verbose = false }: ReportFlags): void {
  print(FORMATTERS[format](report, { paint, isVerbose: verbose, version }));
}
