import { compareText } from '../model/collections.ts';
import type { RuleInfo } from '../model/rule.ts';
import type { Analyzer } from './analyzer.ts';

/** Every rule as plain data, by id. */
export function rulesOf(analyzers: readonly Analyzer[]): RuleInfo[] {
  return analyzers
    .flatMap(({ rules }) => rules)
    .map(({ id, title, category, severity, languages, summary, why, fix, example }) => {
      return { id, title, category, severity, languages, summary, why, fix, example };
    })
    .sort((a, b) => compareText(a.id, b.id));
}
