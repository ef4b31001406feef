import derivedState from './derived-state.ts';
import effectDependencies from './effect-dependencies.ts';
import missingCleanup from './missing-cleanup.ts';
import nonIdempotentJob from './non-idempotent-job.ts';
import sharedRequestState from './shared-request-state.ts';
import unboundedRetry from './unbounded-retry.ts';

export const concurrencyRules = [
  derivedState,
  effectDependencies,
  missingCleanup,
  nonIdempotentJob,
  sharedRequestState,
  unboundedRetry,
];
