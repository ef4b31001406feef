import type { RuleInfo } from './rule.ts';
import { WRITTEN_RULE } from './written.ts';

/** What written findings have in common. Each has a title, a severity and a category of its own. */
export const WRITTEN_RULE_INFO: Pick<RuleInfo, 'id' | 'title' | 'summary' | 'why' | 'fix'> = {
  id: WRITTEN_RULE,
  title: 'Written by a reviewer',
  summary:
    'A finding or a question that a reviewer wrote in the dashboard. The reviewer chose its severity and category, so the config cannot change it or turn it off.',
  why: 'A person saw something that no rule checks.',
  fix: 'Change the code as the finding asks, or dismiss it with a reason.',
};
