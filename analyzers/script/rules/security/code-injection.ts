import type { CallExpression, NewExpression, Node } from 'oxc-parser';
import { dottedName, isFunction, lastName, unwrap } from '../../ast.ts';
import type { Report, ScriptFile, Step } from '../../file.ts';
import { defineRule } from '../../rule.ts';
import type { Tree } from '../../tree.ts';
import { traceUserInput } from '../../user-input.ts';
import { addendsOf, externalName, resolve, staticString } from '../../values.ts';

export default defineRule({
  id: 'security/code-injection',
  title: 'Code injection',
  severity: 'critical',
  summary:
    'A value that is not constant is run as code by `eval`, `Function`, a timer or `node:vm`. Proved where request ' +
    'data or user input reaches it, and else suspected.',
  why: 'Whoever controls the text can run any code with the rights of this program.',
  fix: 'Parse data with `JSON.parse`, and choose behaviour from a fixed table of functions.',
  example: {
    bad: "app.get('/price', (req, res) => res.json(eval(req.query.formula)));",
    good: "app.get('/price', (req, res) => res.json(formulas.get(req.query.formula)?.()));",
  },
  visit: { CallExpression: check, NewExpression: check },
});

const EVALUATOR = /^(?:eval|Function|vm:(?:runIn(?:New|This)?Context|compileFunction|Script|SourceTextModule))$/;
const TIMER = /^set(?:Timeout|Interval)$/;

type Call = CallExpression | NewExpression;

function check(call: Call, file: ScriptFile): void {
  const sink = sinkOf(call, file);
  if (!sink) return;
  const dynamic = sink.code
    .filter((value) => !isConstant(value, file))
    .map((value) => ({ value, steps: traceUserInput(value, file) }))
    .filter(({ value, steps }) => steps || !TIMER.test(sink.name) || isString(value, file));
  const worst = dynamic.find(({ steps }) => steps) ?? dynamic[0];
  if (worst) file.report(call, explain(call, sink.name, file.quote(worst.value), worst.steps));
}

function explain(call: Call, sink: string, code: string, steps: Step[] | null): Report {
  const name = `\`${sink.replace(':', '.')}\``;
  const fix = TIMER.test(sink)
    ? `Give ${name} a function in place of the string ${code}.`
    : `If ${code} is data, read it with \`JSON.parse\`. If it picks what to do, look it up in a fixed table of functions.`;
  if (!steps) {
    const what = `${name} runs ${code} as code. Can text from outside the program get into it?`;
    return { confidence: 'suspected', what, fix };
  }
  return {
    what: `${name} runs ${code} as code, and it holds text from outside the program.`,
    fix,
    trace: [...steps, { at: call, note: `${name} runs it` }],
    // A decision on a mere suspicion does not cover the proof.
    identity: ['input reaches', call],
  };
}

/** What runs code in this call, and the arguments that it runs. */
function sinkOf(call: Call, file: ScriptFile): { name: string; code: Node[] } | null {
  const { target, values } = invocationOf(call);
  if (!file.once(namesEvaluator) && !mayBeStringTimer(target, values[0], file)) return null;
  const name = externalName(target, file) ?? '';
  if (!EVALUATOR.test(name) && !TIMER.test(name)) return null;
  return { name, code: name === 'Function' ? values : values.slice(0, 1) };
}

/** Sees through `f.call(self, …)` and `f.apply(self, […])`. */
function invocationOf(call: Call): { target: Node; values: Node[] } {
  const callee = unwrap(call.callee);
  const isForwarded = callee.type === 'MemberExpression' && /^(?:call|apply)$/.test(lastName(callee) ?? '');
  if (!isForwarded) return { target: callee, values: call.arguments };
  const values = call.arguments
    .slice(1)
    .flatMap((value): (Node | null)[] => (value.type === 'ArrayExpression' ? value.elements : [value]));
  return { target: callee.object, values: values.filter((value) => value !== null) };
}

/** This and the next spare nearly every file the scope analysis. */
function namesEvaluator({ text, nodes }: Tree): boolean {
  if (!/\b(?:eval|Function|vm)\b/.test(text)) return false;
  return nodes.some((node) => {
    if (node.type === 'Literal') return /^(?:eval|Function|(?:node:)?vm)$/.test(String(node.value));
    const isValue = node.type === 'Identifier' && node.parent?.type !== 'TSTypeReference';
    return isValue && (node.name === 'eval' || node.name === 'Function');
  });
}

function mayBeStringTimer(callee: Node, handler: Node | undefined, file: ScriptFile): boolean {
  if (!handler || isFunction(handler) || !TIMER.test(lastName(callee) ?? '')) return false;
  if (handler.type !== 'Identifier') return !dottedName(handler)?.startsWith('this.');
  return file.identifiersNamed(handler.name).some((name) => {
    const { parent } = name;
    if (parent?.type === 'VariableDeclarator') return !isFunction(parent.init);
    return parent?.type === 'Property' || isTypedAsString(name);
  });
}

function isConstant(value: Node, file: ScriptFile): boolean {
  const node = resolve(value, file);
  if (node.type === 'ConditionalExpression') {
    return [node.consequent, node.alternate].every((arm) => staticString(arm, file) !== null);
  }
  return node.type === 'Literal' || isFunction(node) || staticString(node, file) !== null;
}

function isString(value: Node, file: ScriptFile): boolean {
  const node = resolve(value, file);
  if (node.type === 'Identifier') return isTypedAsString(file.bindingOf(node)?.identifier ?? node);
  return addendsOf(node).length > 0;
}

function isTypedAsString(node: Node): boolean {
  return node.type === 'Identifier' && node.typeAnnotation?.typeAnnotation.type === 'TSStringKeyword';
}
