import { isRuleOn } from '#core/config/config.ts';
import { groupBy } from '#core/model/collections.ts';
import { gatesOfCategory } from '#core/model/gate.ts';
import type { ProbePlan } from '#core/model/probe.ts';
import { count } from '#core/model/wording.ts';
import type { AnalysisContext, Analyzer } from '#core/review/analyzer.ts';
import { changedSql } from './files.ts';
import { planProof } from './proof/plan.ts';
import { recordCategory } from './record.ts';
import type { DatabaseRule } from './rule.ts';
import { databaseRules } from './rules/list.ts';
import { reviewStatically } from './static.ts';

function enabledRules({ config }: AnalysisContext): DatabaseRule[] {
  return databaseRules.filter(({ id }) => isRuleOn(config, id));
}

function planStatic(context: AnalysisContext): ProbePlan[] {
  const files = changedSql(context.snapshot).map(({ path }) => path);
  if (files.length === 0) return [];
  return [...groupBy(enabledRules(context), ({ category }) => category)].map(([category, rules]) => ({
    id: `database/${category}`,
    why: `${count(files.length, 'SQL file')} changed`,
    gates: gatesOfCategory(category),
    rules: rules.map(({ id }) => id),
    files,
  }));
}

/** Reads the changed SQL against the schema that the migrations add up to, as one probe for each category. */
export const databaseAnalyzer: Analyzer = {
  id: 'database',
  rules: databaseRules,
  plan: (context) => [...planStatic(context), ...planProof(context)],
  async run(context, recorderOf) {
    const rules = enabledRules(context);
    const review = await reviewStatically(context, rules);
    for (const category of new Set(rules.map((rule) => rule.category)))
      recordCategory(category, review, recorderOf(`database/${category}`));
    if (planProof(context).length === 0) return;
    const { prove } = await import('./proof/probe.ts');
    await prove(context, review, recorderOf);
  },
};
