import unguardedAwait from './unguarded-await.ts';

export const errorHandlingRules = [unguardedAwait];
