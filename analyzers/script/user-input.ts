import type { CallExpression, Node } from 'oxc-parser';
import { closest, dottedName, enclosingFunction, type Identifier, isFunction, keyOf, lastName, unwrap } from './ast.ts';
import type { Binding, Write } from './bindings.ts';
import type { ScriptFile, Step } from './file.ts';
import { addendsOf, externalName, keysTo, resolve } from './values.ts';

const REQUEST = /^(?:(?:ctx|context|c|event)\.)?(?:req|request)\.(\w+)$|^ctx\.(\w+)$/;
const REQUEST_PARTS = /^(?:body|query|params?|headers?|cookies|url|originalUrl|nextUrl|json|text|formData|parseBody)$/;
const USER_INPUT =
  /^(?:(?:document\.)?location\.(?:hash|search|href)|document\.(?:URL|referrer)|prompt|process\.argv)$/;
const FIELD_VALUE = /^(?:e|ev|evt|event)\.(?:target|currentTarget)\.value$/;

/** Functions whose result still holds the text of their arguments. */
const CARRIERS = /^(?:String|decodeURI(?:Component)?|unescape|atob|JSON\.parse|Buffer\.from|URL|URLSearchParams)$/;
/** Methods whose result still holds the text of their object. */
const CARRYING_METHODS =
  /^(?:at|concat|get|getAll|join|slice|split|substr(?:ing)?|to(?:Lower|Upper)Case|toString|trim\w*)$/;
const CHECKS = /^(?:includes|has|hasOwn|indexOf|test|match|(?:is|assert|validate|check)\w*)$/;

/** The steps by which request data or user input reaches an expression within its file, source first. Else null. */
export function traceUserInput(expression: Node, file: ScriptFile): Step[] | null {
  return new Tracer(file).trace(expression);
}

class Tracer {
  readonly #file: ScriptFile;
  readonly #seen = new Set<Node>();

  constructor(file: ScriptFile) {
    this.#file = file;
  }

  trace(expression: Node): Step[] | null {
    const node = unwrap(expression);
    if (this.#seen.has(node)) return null;
    this.#seen.add(node);
    if (node.type === 'Identifier') return this.#traceName(node);
    if (node.type === 'MemberExpression' && this.#isChecked(node)) return null;
    return this.#source(node, []) ?? first(this.#operandsOf(node), (operand) => this.trace(operand));
  }

  /** `keys` are what a pattern takes out of the node. */
  #source(node: Node, keys: (string | null)[]): Step[] | null {
    const read = node.type === 'CallExpression' ? node.callee : node;
    const name = [dottedName(read), ...keys.slice(0, 1)].join('.');
    const [, part = '', koaPart = ''] = REQUEST.exec(name) ?? [];
    if (REQUEST_PARTS.test(part + koaPart) && this.#isHandedIn(read)) {
      return [{ at: node, note: `\`${name}\` is request data` }];
    }
    const isInput = FIELD_VALUE.test(name) || USER_INPUT.test(externalName(read, this.#file) ?? '');
    return isInput ? [{ at: node, note: `${this.#file.quote(read)} is user input` }] : null;
  }

  /** A local object that happens to be called `request` is none. */
  #isHandedIn(expression: Node): boolean {
    const node = unwrap(expression);
    if (node.type === 'MemberExpression') return this.#isHandedIn(node.object);
    return node.type === 'Identifier' && (this.#file.bindingOf(node)?.kind ?? 'parameter') === 'parameter';
  }

  #operandsOf(node: Node): Node[] {
    switch (node.type) {
      case 'MemberExpression':
        return keyOf(node) === 'length' ? [] : [node.object];
      case 'AwaitExpression':
      case 'SpreadElement':
        return [node.argument];
      case 'ConditionalExpression':
        return [node.consequent, node.alternate];
      case 'LogicalExpression':
        return node.operator === '&&' ? [node.right] : [node.left, node.right];
      default:
        return this.#partsOf(node);
    }
  }

  #partsOf(node: Node): Node[] {
    if (node.type === 'ArrayExpression') return node.elements.filter((element) => element !== null);
    if (node.type !== 'CallExpression' && node.type !== 'NewExpression') {
      return addendsOf(node).filter((addend) => typeof addend !== 'string');
    }
    if (CARRIERS.test(dottedName(node.callee) ?? '')) return node.arguments;
    const callee = unwrap(node.callee);
    if (callee.type !== 'MemberExpression' || !CARRYING_METHODS.test(keyOf(callee) ?? '')) return [];
    return keyOf(callee) === 'concat' ? [callee.object, ...node.arguments] : [callee.object];
  }

  #traceName(name: Identifier): Step[] | null {
    const binding = this.#file.bindingOf(name);
    if (!binding || this.#isChecked(name)) return null;
    const { writes, isOverwritten } = writesReaching(binding, name);
    const written = first(writes, ({ target, value }) => {
      const steps = value && (this.#source(unwrap(value), keysTo(target)) ?? this.trace(value));
      return steps && [...steps, { at: target, note: `It is stored in \`${binding.name}\`` }];
    });
    return written ?? (binding.kind === 'parameter' && !isOverwritten ? this.#traceParameter(binding) : null);
  }

  #traceParameter({ declaration, identifier, name }: Binding): Step[] | null {
    if (!isFunction(declaration)) return null;
    const position = declaration.params.findIndex(
      ({ start, end }) => start <= identifier.start && identifier.end <= end,
    );
    const [key] = keysTo(identifier);
    if (key === undefined) {
      return first(this.#callsOf(declaration), (call) => {
        const argument = call.arguments[position];
        const steps = argument && this.trace(argument);
        return steps
          ? [...steps, { at: call, note: `It is passed to ${this.#file.quote(call.callee)} as \`${name}\`` }]
          : null;
      });
    }
    const isHandler = declaration.params.some((param) => /^(?:res|response|reply)$/.test(dottedName(param) ?? ''));
    const isRequestPart = isHandler && position === 0 && REQUEST_PARTS.test(key ?? '');
    return isRequestPart ? [{ at: identifier, note: `\`${name}\` is request data` }] : null;
  }

  #callsOf(target: Node): CallExpression[] {
    const calls = this.#file.nodesIn(this.#file.program, 'CallExpression');
    return calls.filter((call) => resolve(call.callee, this.#file) === target);
  }

  /** Whether the same value was put to a test earlier, which may be an allow-list. Then nothing is proved. */
  #isChecked(value: Node): boolean {
    const name = dottedName(value);
    const earlier = { start: (enclosingFunction(value) ?? this.#file.program).start, end: value.start };
    const isValue = (node: Node): boolean => name !== null && dottedName(node) === name;
    const file = this.#file;
    return (
      file.nodesIn(earlier, 'CallExpression').some((call) => isCheck(call) && call.arguments.some(isValue)) ||
      file.nodesIn(earlier, 'BinaryExpression').some(({ left, right }) => isValue(left) && isWord(right)) ||
      file
        .nodesIn(earlier, 'SwitchCase')
        .some(({ parent }) => parent?.type === 'SwitchStatement' && isValue(parent.discriminant))
    );
  }
}

function isCheck(call: CallExpression): boolean {
  return CHECKS.test(lastName(call.callee) ?? '');
}

function isWord(node: Node): boolean {
  return node.type === 'Literal' && typeof node.value === 'string' && /^\w+$/.test(node.value);
}

/** The writes whose value a read may see, latest first: back to one that always runs before it. */
function writesReaching(binding: Binding, read: Node): { writes: Write[]; isOverwritten: boolean } {
  const scope = enclosingFunction(read);
  const writes = binding.writes
    .filter(({ target, value }) => (value ?? target).end <= read.start || enclosingFunction(target) !== scope)
    .reverse();
  const last = writes.findIndex(({ target }) => overwritesBefore(target, read));
  return { writes: last === -1 ? writes : writes.slice(0, last + 1), isOverwritten: last !== -1 };
}

function overwritesBefore(target: Node, read: Node): boolean {
  const assignment = target.parent;
  if (assignment?.type !== 'AssignmentExpression' || assignment.operator !== '=') return false;
  const statement = assignment.parent;
  return statement?.type === 'ExpressionStatement' && closest(read, (node) => node === statement.parent) !== null;
}

function first<Item>(items: readonly Item[], trace: (item: Item) => Step[] | null): Step[] | null {
  for (const item of items) {
    const steps = trace(item);
    if (steps) return steps;
  }
  return null;
}
