import swallowedException from './swallowed-exception.ts';
import syntaxError from './syntax-error.ts';

export const correctnessRules = [swallowedException, syntaxError];
