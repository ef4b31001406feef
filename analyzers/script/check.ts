import type { Node } from 'oxc-parser';
import { messageOf } from '#core/model/errors.ts';
import type { Observation } from '#core/review/analyzer.ts';
import { LineIndex } from '../shared/lines.ts';
import type { Outline } from '../structure/outline.ts';
import { ScriptFile } from './file.ts';
import { OutlineBuilder } from './outline.ts';
import type { Parser, Syntax } from './parse.ts';
import type { ScriptRule } from './rule.ts';
import type { ScriptSource, Tree } from './tree.ts';
import { walk } from './walk.ts';

export interface RuleCrash {
  rule: ScriptRule;
  reason: string;
}

/** All that is kept of a tree. */
export interface Checked {
  outline: Outline;
  observations: Observation[];
  crashes: RuleCrash[];
}

interface Listener {
  rule: ScriptRule;
  handle: (node: Node, file: ScriptFile) => void;
}

/** A set of rules, indexed by the nodes that they listen to. */
export class Checker {
  readonly rules: readonly ScriptRule[];
  readonly #onEnter = new Map<string, Listener[]>();
  readonly #onExit = new Map<string, Listener[]>();

  constructor(rules: readonly ScriptRule[]) {
    this.rules = rules;
    for (const rule of rules) {
      for (const [event, handle] of Object.entries(rule.visit)) {
        const type = event.replace(':exit', '');
        const listeners = type === event ? this.#onEnter : this.#onExit;
        listeners.set(type, [...(listeners.get(type) ?? []), { rule, handle: handle as Listener['handle'] }]);
      }
    }
  }

  /** One walk outlines the file and queues the rules' visits, which run once every node has its parent. */
  check(parser: Parser, source: ScriptSource, syntax: Syntax): Checked {
    const lines = new LineIndex(source.text);
    const tree: Tree = { ...source, ...syntax, lines, nodes: [], childKeys: parser.visitorKeys, computed: new Map() };
    const builder = new OutlineBuilder(source.text, lines, syntax.comments);
    const visits: [Node, Listener[]][] = [];
    const queue = (node: Node, listeners: Listener[] | undefined): void => {
      if (listeners) visits.push([node, listeners]);
    };
    walk(syntax.program, parser.visitorKeys, {
      enter: (node) => {
        tree.nodes.push(node);
        builder.enter(node);
        queue(node, this.#onEnter.get(node.type));
      },
      exit: (node) => {
        builder.exit(node);
        queue(node, this.#onExit.get(node.type));
      },
    });
    return { outline: builder.outline, ...this.#visit(tree, visits) };
  }

  #visit(tree: Tree, visits: [Node, Listener[]][]): Omit<Checked, 'outline'> {
    const observations: Observation[] = [];
    const crashes: RuleCrash[] = [];
    const running = new Map(this.rules.map((rule) => [rule, new ScriptFile(tree, rule, observations)]));
    const visit = (node: Node, { rule, handle }: Listener): void => {
      const file = running.get(rule);
      try {
        if (file) handle(node, file);
      } catch (error) {
        running.delete(rule);
        crashes.push({ rule, reason: `The rule ${rule.id} failed on ${tree.path}: ${messageOf(error)}` });
      }
    };
    for (const [node, listeners] of visits) {
      for (const listener of listeners) visit(node, listener);
    }
    return { observations, crashes };
  }
}
