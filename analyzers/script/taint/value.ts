import type { FunctionNode } from '../ast.ts';
import type { Scope } from './scope.ts';
import { cleared, type Handler, type Hazard, isOpen, type Module, type Taint, type TaintStep } from './taint.ts';

/** In a value's text, these stand for a piece that may be anything, and for one that is a number or was checked. */
export const ANY_TEXT = '\uE000';
export const SAFE_TEXT = '\uE001';

const MAX_TAINTS = 8;
const MAX_TEXT = 2000;
const MAX_NESTING = 4;

export interface Closure {
  node: FunctionNode;
  module: Module;
  scope: Scope;
  self: Value;
}

/** An import that has not been looked into. */
export interface Link {
  importer: Module;
  specifier: string;
  keys: readonly string[];
}

/** What is known of a value at one point of a run. */
export interface Value {
  text: string;
  taints: readonly Taint[];
  /** What it is outside the project, such as `eval`, `fs:readFile` or `pg:Pool().query`. */
  name?: string | undefined;
  truth?: boolean | undefined;
  fields?: Map<string, Value> | undefined;
  items?: Value[] | undefined;
  closure?: Closure | undefined;
  link?: Link | undefined;
  /** Set on the objects that a framework hands to a handler. */
  role?: { kind: 'request' | 'response' | 'context'; handler: Handler } | undefined;
  /** The way that an object has come. It is added to the trace of whatever is taken out. */
  via?: readonly TaintStep[] | undefined;
}

export const UNKNOWN: Value = { text: ANY_TEXT, taints: [] };
export const HARMLESS: Value = { text: SAFE_TEXT, taints: [] };
export const MISSING: Value = { text: '', taints: [], truth: false };

export function constant(text: string): Value {
  return { text, taints: [] };
}

export function objectOf(fields: Map<string, Value>): Value {
  return { ...UNKNOWN, truth: true, fields };
}

export function listOf(items: Value[]): Value {
  return { ...UNKNOWN, truth: true, items };
}

export function isConstant({ text }: Value): boolean {
  return !text.includes(ANY_TEXT) && !text.includes(SAFE_TEXT);
}

function isContainer(value: Value): boolean {
  return (value.fields ?? value.items ?? value.role) !== undefined;
}

export function withSteps(value: Value, steps: readonly TaintStep[] = []): Value {
  if (steps.length === 0 || (value.taints.length === 0 && !isContainer(value))) return value;
  const taints = value.taints.map((taint) => ({ ...taint, steps: [...taint.steps, ...steps] }));
  return { ...value, taints, via: isContainer(value) ? [...(value.via ?? []), ...steps] : undefined };
}

/** The taints of a value and of all that it holds. */
export function taintsIn(value: Value, depth = 0): readonly Taint[] {
  if (depth > MAX_NESTING || !(value.fields ?? value.items)) return value.taints;
  const held = [...(value.fields?.values() ?? []), ...(value.items ?? [])].flatMap((each) => taintsIn(each, depth + 1));
  return distinct([...value.taints, ...withSteps({ ...UNKNOWN, taints: held }, value.via).taints]);
}

function distinct(taints: readonly Taint[]): readonly Taint[] {
  if (taints.length < 2) return taints;
  const byKey = new Map(
    taints.map((taint) => [`${taint.kind} ${taint.label} ${taint.cleared.join()} ${taint.before === ''}`, taint]),
  );
  const rank = (taint: Taint): number => Number(taint.kind === 'parameter') * MAX_TAINTS + taint.cleared.length;
  const kept = [...byKey.values()];
  return kept.length > MAX_TAINTS ? kept.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_TAINTS) : kept;
}

export function withTaints(value: Value, taints: readonly Taint[]): Value {
  const isChecked = value.text === ANY_TEXT && taints.length > 0 && taints.every((taint) => !isOpen(taint, 'sql'));
  return { ...value, taints, text: isChecked ? SAFE_TEXT : value.text };
}

/** A value made of this one, which can no longer do these kinds of harm. */
export function sanitised(value: Value, hazards: readonly Hazard[]): Value {
  if (isConstant(value)) return constant(value.text);
  const taints = taintsIn(value).map((taint) => cleared(taint, hazards));
  return { text: hazards.includes('sql') ? SAFE_TEXT : ANY_TEXT, taints };
}

export function concatenate(pieces: readonly Value[]): Value {
  let text = '';
  const taints: Taint[] = [];
  for (const piece of pieces) {
    const held = piece.fields ? [] : taintsIn(piece);
    for (const taint of held) taints.push({ ...taint, before: text + (taint.before ?? '') });
    text += piece.text;
    if (text.length > MAX_TEXT) text = text.slice(0, MAX_TEXT / 2) + text.slice(-MAX_TEXT / 2);
  }
  return { text, taints: distinct(taints) };
}

/** A value that may be any of these. */
export function either(values: readonly Value[], depth = 0): Value {
  const present = [...new Set(values)].filter((value) => value !== MISSING);
  const [first = MISSING] = present;
  const truth = values.every((value) => value.truth === first.truth) ? first.truth : undefined;
  if (present.length < 2) return truth === first.truth ? first : { ...first, truth };
  const telling = present.find((value) => value.closure ?? value.role ?? value.link) ?? first;
  const lists = present.filter((value) => value.items);
  return {
    ...telling,
    truth,
    text: present.map(({ text }) => text).reduce(moreTelling),
    taints: distinct(present.flatMap((value) => value.taints)),
    fields: depth < MAX_NESTING ? mergedFields(present, depth + 1) : undefined,
    items: lists.length > 0 ? [...new Set(lists.flatMap(itemsOf))].slice(0, MAX_TAINTS) : undefined,
    via: telling.role && telling.via,
  };
}

function moreTelling(a: string, b: string): string {
  const weight = (text: string): number =>
    text.length + (text.includes(ANY_TEXT) ? 2 * MAX_TEXT : Number(text.includes(SAFE_TEXT)) * MAX_TEXT);
  return weight(b) > weight(a) ? b : a;
}

function mergedFields(values: readonly Value[], depth: number): Map<string, Value> | undefined {
  const objects = values.filter((value) => value.fields);
  if (objects.length === 0) return undefined;
  const keys = new Set(objects.flatMap((value) => [...(value.fields?.keys() ?? [])]));
  const choices = (key: string): Value[] =>
    objects.map((value) => withSteps(value.fields?.get(key) ?? MISSING, value.via));
  return new Map([...keys].map((key) => [key, either(choices(key), depth)]));
}

export function itemsOf(list: Value): Value[] {
  return (list.items ?? []).map((item) => withSteps(item, list.via));
}
