import {
  argumentsOf,
  CALLS,
  lastName,
  operatorOf,
  receiverOf,
  scopeOf,
  stringOf,
  wordsOf,
} from '../code/expressions.ts';
import type { Source } from '../code/source.ts';
import type { SyntaxNode } from '../node.ts';

const CHECKING_WORD =
  /\b(?:(?:full)?match|(?:in)?valid\w*|allowed|(?:un)?safe|check|verify|ensure|is(?:digit|alnum|alpha|numeric|decimal|identifier)|atoi|parse (?:int|ip))\b|^is (?!instance|empty)/;
const DOUBTFUL_WORD = /^(?:startswith|has prefix|urlparse|urlsplit|parse|search|contains|int|allow \w+)$/;

/** `strict` for an allow-list, a pattern or a validator, and `loose` for a test that may be one. */
export type Check = 'strict' | 'loose' | null;

/** How a value was put to a test earlier in its function. */
export function checkOn(value: SyntaxNode, source: Source): Check {
  const scope = scopeOf(value);
  const { text } = value;
  if (scope.text.indexOf(text) === scope.text.lastIndexOf(text)) return null;
  const checks = scope
    .findAll(value.kind)
    .filter((other) => other !== value && other.text === text && isEvaluatedBefore(other, value))
    .map((other) => checkAround(other, source));
  return checks.includes('strict') ? 'strict' : (checks.find(Boolean) ?? null);
}

function isEvaluatedBefore(other: SyntaxNode, value: SyntaxNode): boolean {
  const test = other.closest('conditional_expression', 'if_clause');
  const guarded = test?.is('if_clause') ? test.parent : test;
  return other.start < value.start || guarded?.holds(value) === true;
}

function checkAround(value: SyntaxNode, source: Source): Check {
  const user = value.parent;
  if (!user) return null;
  if (user.is('comparison_operator', 'binary_expression')) return checkInComparison(user, value);
  if (user.is('match_statement', 'expression_switch_statement')) return 'loose';
  // Go's allow-list is a map.
  if (user.is('index_expression') && user.field('index') === value) return 'strict';
  return user.parent?.is(...CALLS) ? checkInCall(user.parent, value, source) : null;
}

function checkInComparison(comparison: SyntaxNode, value: SyntaxNode): Check {
  const operator = operatorOf(comparison);
  if (operator.endsWith('in')) return comparison.children[0] === value ? 'strict' : null;
  return /^[=!]=$/.test(operator) && comparison.children.some((side) => stringOf(side)) ? 'loose' : null;
}

function checkInCall(call: SyntaxNode, value: SyntaxNode, source: Source): Check {
  const words = wordsOf(lastName(call));
  // A normalised copy is tested, as in `name.lower() in ALLOWED`.
  if (receiverOf(call) === value && /^(?:lower|upper|strip)$/.test(words)) return checkAround(call, source);
  if (words === 'contains' && argumentsOf(call)[1] === value) return 'strict';
  if (CHECKING_WORD.test(words) && !/^check (?:output|call)$/.test(words)) return 'strict';
  return DOUBTFUL_WORD.test(words) ? 'loose' : null;
}
