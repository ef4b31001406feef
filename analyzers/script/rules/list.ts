import type { ScriptRule } from '../rule.ts';
import { correctnessRules } from './correctness/list.ts';
import { debtRules } from './debt/list.ts';
import { securityRules } from './security/list.ts';

export const scriptRules: ScriptRule[] = [...correctnessRules, ...securityRules, ...debtRules];
