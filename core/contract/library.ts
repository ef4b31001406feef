import { type } from '@orpc/contract';
import type { RuleInfo } from '../model/rule.ts';
import { procedure } from './procedure.ts';

/** What lies around a review: its history, the settings and the reference. */
export const libraryContract = {
  rules: {
    list: procedure.output(type<RuleInfo[]>()),
  },
};
