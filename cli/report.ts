import { worstResult } from '#core/model/gate.ts';
import type { Report, ReportFormat } from '#core/model/run.ts';
import { FORMATTERS } from '#core/reports/formats.ts';
import { countedGates, type StatusFlags } from './exit-status.ts';
import { VERSION } from './installation.ts';
import { paint, print } from './output.ts';

export interface ReportFlags extends StatusFlags {
  format: ReportFormat;
  verbose?: boolean;
}

export function printReport(report: Report, flags: ReportFlags): void {
  const result = worstResult(countedGates(report, flags));
  print(FORMATTERS[flags.format](report, { paint, isVerbose: flags.verbose === true, version: VERSION, result }));
}
