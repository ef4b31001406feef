import type { Category, Severity } from './finding.ts';

export type RuleId = `${Category}/${string}`;

/** What a rule says about itself. `gatehouse rules` and the reference are generated from it. */
export interface RuleInfo {
  /** `category/name`. Ids are a public contract. */
  id: string;
  title: string;
  category: Category;
  severity: Severity;
  languages: string[];
  /** What it fires on. */
  summary: string;
  why: string;
  /** General advice. A finding's own fix names its code. */
  fix: string;
  /** Code that the rule reports, and the same code mended. Both run as tests. */
  example: { language: string; bad: string; good: string };
}

export function categoryOfRule(id: RuleId): Category {
  return id.slice(0, id.indexOf('/')) as Category;
}
