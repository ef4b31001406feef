import type { Report } from '#core/model/run.ts';
import type { Files } from '#testing/repository.ts';
import { Workbench } from '#testing/review.ts';
import { projectAnalyzer } from './analyzer.ts';

export const TRUSTED = { analyzers: [projectAnalyzer], isTrusted: true };

/** Reviews a change with the project's analyzer alone, and with trust. */
export function reviewProject(before: Files, after: Files): Promise<Report> {
  return new Workbench(before).review(after, TRUSTED);
}
