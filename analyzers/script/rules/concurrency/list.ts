import sharedRequestState from './shared-request-state.ts';

export const concurrencyRules = [sharedRequestState];
