import type { GateResult } from '../model/gate.ts';
import type { Report, ReportFormat } from '../model/run.ts';
import { formatGithub } from './github.ts';
import { formatIntelligence } from './intelligence.ts';
import { formatJson } from './json.ts';
import { formatMarkdown } from './markdown.ts';
import { formatSarif } from './sarif.ts';
import type { TextOptions } from './text-findings.ts';
import { formatText } from './text.ts';

export interface FormatOptions extends TextOptions {
  /** Gatehouse's own. */
  version: string;
  /** Of the gates that count. */
  result: GateResult;
}

export const FORMATTERS: Record<ReportFormat, (report: Report, options: FormatOptions) => string> = {
  text: (report, options) => formatText(report, options.result, options),
  json: formatJson,
  sarif: (report, { version }) => formatSarif(report, version),
  markdown: (report, { result }) => formatMarkdown(report, result),
  github: formatGithub,
  intelligence: formatIntelligence,
};
