import { memoize } from '#core/model/collections.ts';
import { roleOf } from '#core/snapshot/role.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import { LineIndex } from '../../shared/lines.ts';
import { isScript } from '../dialect.ts';
import { loadParser, parse } from '../parse.ts';
import { resolverOf } from '../project/resolve.ts';
import { walk } from '../walk.ts';
import { Interpreter, type Supposition } from './interpreter.ts';
import type { TaintHit, TaintRule } from './rule.ts';
import type { Module } from './taint.ts';

/** Each round reads the files that the one before it asked for. */
const MAX_ROUNDS = 12;

/** One side of a change, whose files are parsed when a run first needs them. */
export class Project {
  readonly tree: Tree;
  /** Null for a file that is absent, generated or a test, or that does not parse. */
  readonly load: (path: string) => Promise<Module | null>;
  readonly #rules: readonly TaintRule[];
  readonly #imports = new Map<string, Module | null>();

  constructor(tree: Tree, rules: readonly TaintRule[]) {
    this.tree = tree;
    this.#rules = rules;
    this.load = memoize((path) => readModule(tree, path));
  }

  /** What the rules see when the file's functions run, through whichever files they call. */
  async hitsFrom(path: string, isSupposed?: Supposition): Promise<TaintHit[]> {
    const module = await this.load(path);
    if (!module) return [];
    for (let round = 1; ; round++) {
      const wanted = new Map<string, Promise<void>>();
      const importer = ({ path: from }: Module, specifier: string): Module | null => {
        const key = `${from}\0${specifier}`;
        if (!this.#imports.has(key) && !wanted.has(key)) wanted.set(key, this.#import(key, from, specifier));
        return this.#imports.get(key) ?? null;
      };
      const hits = new Interpreter(this.#rules, importer).run(module, isSupposed);
      await Promise.all(wanted.values());
      if (round === MAX_ROUNDS || ![...wanted.keys()].some((key) => this.#imports.get(key))) return hits;
    }
  }

  async #import(key: string, from: string, specifier: string): Promise<void> {
    const path = await (await resolverOf(this.tree)).resolve(from, specifier);
    this.#imports.set(key, path === null ? null : await this.load(path));
  }
}

async function readModule(tree: Tree, path: string): Promise<Module | null> {
  const text = isScript(path) ? await tree.read(path) : null;
  if (text === null || roleOf(path, text) !== 'source') return null;
  const parser = await loadParser();
  const program = parse(parser, path, text).syntax?.program;
  if (!program) return null;
  walk(program, parser.visitorKeys, { enter: () => undefined, exit: () => undefined });
  return { path, text, program, lines: new LineIndex(text), childKeys: parser.visitorKeys };
}
