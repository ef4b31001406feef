import clientIdentity from './client-identity.ts';
import codeInjection from './code-injection.ts';
import commandInjection from './command-injection.ts';
import htmlInjection from './html-injection.ts';
import massAssignment from './mass-assignment.ts';
import missingRateLimit from './missing-rate-limit.ts';
import openRedirect from './open-redirect.ts';
import pathTraversal from './path-traversal.ts';
import personalDataInUrl from './personal-data-in-url.ts';
import sensitiveLog from './sensitive-log.ts';
import sqlInjection from './sql-injection.ts';
import ssrf from './ssrf.ts';
import timingLeak from './timing-leak.ts';
import unvalidatedInput from './unvalidated-input.ts';

export const securityRules = [
  clientIdentity,
  codeInjection,
  commandInjection,
  htmlInjection,
  massAssignment,
  missingRateLimit,
  openRedirect,
  pathTraversal,
  personalDataInUrl,
  sensitiveLog,
  sqlInjection,
  ssrf,
  timingLeak,
  unvalidatedInput,
];
