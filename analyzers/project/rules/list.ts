import type { ScriptRule } from '../../script/rule.ts';
import { directTableRead } from './direct-table-read.ts';
import { missingIdempotencyKey } from './missing-idempotency-key.ts';
import { refusalNamesInput } from './refusal-names-input.ts';

/** For the catalogue. A run makes its own, from what the project says. */
export const codeRules: ScriptRule[] = [
  directTableRead(new Map()),
  refusalNamesInput(''),
  missingIdempotencyKey('', false),
];
