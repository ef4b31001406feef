import derivedState from './derived-state.ts';
import effectDependencies from './effect-dependencies.ts';
import missingCleanup from './missing-cleanup.ts';

export const concurrencyRules = [derivedState, effectDependencies, missingCleanup];
