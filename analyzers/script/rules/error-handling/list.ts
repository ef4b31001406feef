import leaksInternals from './leaks-internals.ts';

export const errorHandlingRules = [leaksInternals];
