/** Comments, strings, what is surely a regular expression, and brackets. */
const LEXEME =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|(?<=[(,=:] ?)\/(?:\\.|[^/\\\n])+\/|[()[\]{}]/g;

const OPENERS = '([{';

/** What the first line of a hunk may stand in, each with its closer. */
const CONTEXTS = [
  ['', ''],
  ['class _ {', '}'],
  ['_ = {', '}'],
  ['switch (_) { case _:', '}'],
  ['interface _ {', '}'],
  ['_(', ')'],
  ['import {', '} from "_"'],
  ['function _(', ') {}'],
  ['_ = <>', '</>'],
  ['_ = <_ ', '/>'],
  ['_', ''],
] as const;

/** What a statement that is cut off may still need. */
const ENDINGS = ['', '_', '{}', 'finally {}'];

interface Imbalance {
  /** An opener for each closer that has none, innermost first. */
  missing: { closer: string; opener: string }[];
  /** The closers of what is left open. */
  suffix: string;
}

/** Ways to make a hunk a program by opening and closing brackets, likeliest first. No line of it moves. */
export function* completionsOf(hunk: string): Generator<string> {
  const code = closeComments(hunk);
  const { missing, suffix } = imbalanceOf(code);
  const [innermost, ...outer] = missing;
  const prefix = outer.reduce((text, { opener }) => opener + text, '');
  for (const ending of ENDINGS) {
    const rest = `${code}\n${ending}${suffix}`;
    for (const [opener, closer] of CONTEXTS) {
      // The hunk either closes the context itself, or stays within it.
      if (innermost && closer.startsWith(innermost.closer)) yield prefix + opener + rest;
      yield `${opener}${prefix}${innermost?.opener ?? ''}${rest}${closer}`;
      if (innermost && opener === 'class _ {') yield `${opener}_() ${prefix}${innermost.opener}${rest}${closer}`;
    }
  }
}

/** A hunk may start or end inside a block comment. */
function closeComments(hunk: string): string {
  const code = /^\s*\*(?:\s|\/)/.test(hunk) ? `/*${hunk.replace(/^(\s*)\*/, '$1 *')}` : hunk;
  const lastOpened = [...code.matchAll(/^\s*\/\*/gm)].at(-1)?.index;
  return lastOpened !== undefined && !code.includes('*/', lastOpened) ? `${code.trimEnd()} */` : code;
}

function imbalanceOf(code: string): Imbalance {
  const missing: Imbalance['missing'] = [];
  const open: string[] = [];
  for (const { 0: lexeme, index } of code.matchAll(LEXEME)) {
    if (lexeme.length > 1) continue;
    if (OPENERS.includes(lexeme)) open.push(closerFor(lexeme, code.slice(Math.max(0, index - 40), index)));
    else if (open.pop() === undefined)
      missing.push({ closer: lexeme, opener: openerFor(lexeme, code.slice(index + 1)) });
  }
  return { missing, suffix: open.reverse().join('') };
}

function closerFor(opener: string, before: string): string {
  if (opener === '[') return ']';
  if (opener === '(') return /\b(?:if|for|while|switch|function ?\w*|constructor)\s*$/.test(before) ? ') {}' : ')';
  if (/\btry\s*$/.test(before)) return '} finally {}';
  if (/\bdo\s*$/.test(before)) return '} while (_)';
  return /\bimport (?:type )?$/.test(before) ? '} from "_"' : '}';
}

function openerFor(closer: string, after: string): string {
  if (closer === ']') return '[';
  if (closer === ')') return /^(?::.*)?\s*\{/.test(after) ? 'function _(' : '_(';
  if (/^\s*(?:catch|finally)\b/.test(after)) return 'try { _;';
  if (/^\s*else\b/.test(after)) return 'if (_) { _;';
  return /^\s*[),\]]/.test(after) ? 'async () => { _;' : '{ _;';
}
