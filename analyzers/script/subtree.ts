import type { CallExpression, Node } from 'oxc-parser';
import { type FunctionNode, type Identifier, isFunction, unwrap } from './ast.ts';
import type { ScriptFile } from './file.ts';
import type { Tree } from './tree.ts';

function childKeysOf(tree: Tree): Tree['childKeys'] {
  return tree.childKeys;
}

/** A node and all below it, parents first. It costs the size of that node, not of the file. */
export function subtree(root: Node, file: ScriptFile, isEntered: (node: Node) => boolean = () => true): Node[] {
  const childKeys = file.once(childKeysOf);
  const nodes: Node[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    if (node !== root && !isEntered(node)) continue;
    const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
    const children = (childKeys[node.type] ?? []).flatMap((key) => fields[key] ?? []);
    for (const child of children.reverse()) if (child) stack.push(child);
  }
  return nodes;
}

/** What runs when this node runs: nested functions are listed, but not entered. */
export function ownNodes(root: Node, file: ScriptFile): Node[] {
  return subtree(root, file, (node) => !isFunction(node));
}

export function callsAmong(nodes: Node[]): CallExpression[] {
  return nodes.filter((node) => node.type === 'CallExpression');
}

export function isInside(inner: Node, outer: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The `a` of `a.b[c].d`. */
export function rootOf(expression: Node): Node {
  const node = unwrap(expression);
  return node.type === 'MemberExpression' ? rootOf(node.object) : node;
}

/** The statements of a block, or the lone statement that stands in its place. */
export function statementsOf(node: Node | null | undefined): Node[] {
  if (!node) return [];
  return node.type === 'BlockStatement' ? node.body : [node];
}

export function returnedValues(target: FunctionNode, file: ScriptFile): Node[] {
  if (!target.body) return [];
  if (target.body.type !== 'BlockStatement') return [unwrap(target.body)];
  return ownNodes(target, file).flatMap((node) =>
    node.type === 'ReturnStatement' && node.argument ? [unwrap(node.argument)] : [],
  );
}

/** The name of a parameter, with or without a default. Null for a pattern. */
export function parameterName(parameter: Node | undefined): Identifier | null {
  if (parameter?.type === 'AssignmentPattern') return parameterName(parameter.left);
  return parameter?.type === 'Identifier' ? parameter : null;
}

/** Whether a name stands for a variable here, and not for a property. It needs no scope analysis. */
export function isVariableName(node: Node): node is Identifier {
  const { parent } = node;
  if (node.type !== 'Identifier' || !parent) return false;
  if (parent.type === 'MemberExpression') return parent.computed || parent.object === node;
  return !('key' in parent && parent.key === node) || ('computed' in parent && parent.computed);
}
