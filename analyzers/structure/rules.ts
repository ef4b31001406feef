import { DEFAULT_THRESHOLDS, type Thresholds } from '#core/config/config.ts';
import type { RuleInfo } from '#core/model/rule.ts';
import { LANGUAGE_NAMES } from './languages.ts';

export type ThresholdName = keyof Thresholds;

/** A length that was already over its threshold may grow by this share without being a new breach. */
export const LENGTH_TOLERANCE = 0.1;

interface Definition extends Pick<RuleInfo, 'title' | 'summary' | 'why' | 'fix'> {
  bad: string;
  good: string;
}

function define(name: ThresholdName, { bad, good, summary, ...info }: Definition): RuleInfo {
  return {
    ...info,
    id: `structure/${name}`,
    category: 'structure',
    severity: 'high',
    languages: LANGUAGE_NAMES,
    summary: `${summary} The default threshold is ${DEFAULT_THRESHOLDS[name]}.`,
    example: { language: 'ts', bad, good },
  };
}

function numbered(amount: number, line: (number: number) => string): string {
  return Array.from({ length: amount }, (_, index) => line(index + 1)).join('\n');
}

const TOTALLING = `  let total = 0;
  for (const line of order.lines) {
    const price = line.price * line.quantity;
    total += price - discountOf(line);
  }
  total += shippingOf(order);
  const rounded = Math.round(total);`;

export const STRUCTURE_RULES: Record<ThresholdName, RuleInfo> = {
  'function-length': define('function-length', {
    title: 'Long function',
    summary: 'A function with too many lines, counted from its first to its last.',
    why: 'A function that does not fit on a screen does several jobs, and none can be read or tested alone.',
    fix: 'Move each job into a function named after it.',
    bad: `function migrate() {\n${numbered(50, (step) => `  run(${step});`)}\n}`,
    good: 'function migrate() {\n  for (const step of steps) run(step);\n}',
  }),
  complexity: define('complexity', {
    title: 'Complex function',
    summary:
      'A function with too many paths: 1, and 1 for each `if`, loop, `case`, `catch`, ternary and short-circuit ' +
      'operator. Nested functions count on their own.',
    why: 'Each branch is a path that a reader must follow and a test must cover.',
    fix: 'Move groups of branches into functions, or replace them with a table.',
    bad: `function rateOf(zone: number) {\n${numbered(10, (zone) => `  if (zone === ${zone}) return ${zone * 5};`)}\n}`,
    good: 'function rateOf(zone: number) {\n  return RATES.get(zone);\n}',
  }),
  nesting: define('nesting', {
    title: 'Deep nesting',
    summary: 'Too many control blocks inside one another in a function. An `else if` adds none.',
    why: 'To understand the innermost line, a reader must keep every condition around it in mind.',
    fix: 'Return or continue early, or move the inner blocks into a function.',
    bad: `function ship(orders: Order[]) {
  for (const order of orders) {
    if (order.isPaid) {
      for (const item of order.items) {
        if (item.isInStock) send(item);
      }
    }
  }
}`,
    good: `function ship(orders: Order[]) {
  for (const order of orders) {
    if (!order.isPaid) continue;
    for (const item of order.items) {
      if (item.isInStock) send(item);
    }
  }
}`,
  }),
  parameters: define('parameters', {
    title: 'Too many parameters',
    summary: 'A function that declares too many parameters, not counting `this` or `self`.',
    why: 'Callers must remember their order, and two of one type are easily swapped.',
    fix: 'Pass those that belong together as one object.',
    bad: 'function book(guest, room, from, until, rate) {}',
    good: 'function book(guest, { room, from, until, rate }) {}',
  }),
  duplication: define('duplication', {
    title: 'Duplicated code',
    summary:
      'Changed code whose tokens are repeated anywhere in the repository, over too many lines. Imports, types, ' +
      'data, comments and blank lines do not count.',
    why: 'A fix made in one copy is missed in the others.',
    fix: 'Keep one copy in a function, and call it from each place.',
    bad: `function quote(order) {\n${TOTALLING}\n  return rounded;\n}\n\nfunction bill(order) {\n${TOTALLING}\n  charge(rounded);\n}`,
    good: `function quote(order) {\n${TOTALLING}\n  return rounded;\n}\n\nfunction bill(order) {\n  charge(quote(order));\n}`,
  }),
  'file-length': define('file-length', {
    title: 'Long file',
    summary: 'A file with too many lines.',
    why: 'A long file gathers unrelated jobs, so it is hard to find things in and changes to it collide.',
    fix: 'Move each job into a file of its own.',
    bad: numbered(401, (step) => `run(${step});`),
    good: "import { steps } from './steps.ts';\n\nfor (const step of steps) run(step);",
  }),
  'class-methods': define('class-methods', {
    title: 'Large class',
    summary: 'A class with too many methods. Overloads and a pair of accessors count once, and a constructor does not.',
    why: 'A class with so many methods has several reasons to change.',
    fix: 'Move the methods that share a subject into a class of their own.',
    bad: `class Shop {\n${numbered(8, (kind) => `  sell${kind}() {}\n  stock${kind}() {}`)}\n}`,
    good: `class Till {\n${numbered(8, (kind) => `  sell${kind}() {}`)}\n}\n\nclass Store {\n${numbered(8, (kind) => `  stock${kind}() {}`)}\n}`,
  }),
};
