import type { Report } from '#core/model/run.ts';
import type { Files } from '#testing/repository.ts';
import { Workbench } from '#testing/review.ts';
import { databaseAnalyzer } from '../analyzer.ts';

/** Commits `before`, and reviews `after` as an uncommitted change. */
export function reviewSql(before: Files, after: Files): Promise<Report> {
  return new Workbench({ 'README.md': 'A project.\n', ...before }).review(after, { analyzers: [databaseAnalyzer] });
}
