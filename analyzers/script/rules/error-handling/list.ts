import leaksInternals from './leaks-internals.ts';
import unguardedAwait from './unguarded-await.ts';

export const errorHandlingRules = [leaksInternals, unguardedAwait];
