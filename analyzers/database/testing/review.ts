import type { Report } from '#core/model/run.ts';
import type { Analyzer } from '#core/review/analyzer.ts';
import type { Files } from '#testing/repository.ts';
import { Workbench } from '#testing/review.ts';
import { databaseAnalyzer } from '../analyzer.ts';

/** The analyzer with its rules' probes alone, which need no Postgres. */
export const staticAnalyzer: Analyzer = databaseAnalyzer;

/** Commits `before`, and reviews `after` as an uncommitted change. */
export function reviewSql(before: Files, after: Files): Promise<Report> {
  return new Workbench({ 'README.md': 'A project.\n', ...before }).review(after, { analyzers: [staticAnalyzer] });
}
