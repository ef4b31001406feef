import { memoize } from '#core/model/collections.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import { dialectOf, isScript } from '../script/dialect.ts';
import { loadParser } from '../script/parse.ts';
import { resolverOf } from '../script/project/resolve.ts';
import { LineIndex } from '../shared/lines.ts';

export interface Import {
  specifier: string;
  line: number;
  /** The imported names that are not marked as types. `*` stands for the whole module. */
  names: string[];
}

export interface Edge extends Import {
  from: string;
  to: string;
}

const TOP_LEVEL_REQUIRE = /^(?:(?:const|let|var|import) (?:\{[^}]*\}|[\w$]+) = )?require\(['"]([^'"]+)['"]\)/gm;

/** It reads the parser's module record, and never builds the tree. */
export async function importsOf(path: string, text: string): Promise<Import[]> {
  const { module } = (await loadParser()).parseSync(path, text, { lang: dialectOf(path) });
  const lines = new LineIndex(text);
  const imported = module.staticImports.map(({ moduleRequest, entries }) => ({
    specifier: moduleRequest.value,
    line: lines.lineOf(moduleRequest.start),
    names:
      entries.length === 0
        ? ['*']
        : entries.filter(({ isType }) => !isType).map(({ importName }) => importName.name ?? '*'),
  }));
  const passedOn = module.staticExports
    .flatMap(({ entries }) => entries)
    .flatMap(({ moduleRequest, isType, importName }) => {
      const names = isType ? [] : [importName.name ?? '*'];
      return moduleRequest ? [{ specifier: moduleRequest.value, line: lines.lineOf(moduleRequest.start), names }] : [];
    });
  const required = [...text.matchAll(TOP_LEVEL_REQUIRE)].map((match) => ({
    specifier: match[1] ?? '',
    line: lines.lineOf(match.index + match[0].length - 1),
    names: ['*'],
  }));
  return [...imported, ...passedOn, ...required];
}

/** The imports between a tree's own files, each file read when it is first reached. */
export class ImportGraph {
  readonly #tree: Tree;
  readonly #textOf = memoize((path: string) => this.#tree.read(path));
  readonly #runTimeEdgesOf = memoize((path: string) => this.#readEdges(path));

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  async resolve(from: string, imports: Import[]): Promise<Edge[]> {
    const resolver = await resolverOf(this.#tree);
    const edges = await Promise.all(
      imports.map(async (each) => ({ ...each, from, to: (await resolver.resolve(from, each.specifier)) ?? '' })),
    );
    return edges.filter(({ to }) => isScript(to));
  }

  /** TypeScript erases an import of types, marked as such or not. */
  async isRunTime({ to, names }: Edge): Promise<boolean> {
    const text = (await this.#textOf(to)) ?? '';
    const declares = (keywords: string, name: string): boolean =>
      new RegExp(`\\b(?:${keywords}) ${name.replaceAll(/\W/g, '.')}\\b`).test(text);
    const isValue = (name: string): boolean =>
      !declares('interface|type', name) || declares('const|class|function', name);
    return dialectOf(to) !== 'dts' && names.some((name) => name === '*' || isValue(name));
  }

  /** The shortest chain of run-time imports that starts with this one and returns to its file. */
  async cycleThrough(start: Edge, signal: AbortSignal): Promise<Edge[] | null> {
    const seen = new Set([start.to]);
    let chains = [{ end: start.to, edges: [start] }];
    while (chains.length > 0) {
      signal.throwIfAborted();
      const closed = chains.find(({ end }) => end === start.from);
      if (closed) return closed.edges;
      const longer = await Promise.all(
        chains.map(async ({ end, edges }) =>
          (await this.#runTimeEdgesOf(end)).map((edge) => ({ end: edge.to, edges: [...edges, edge] })),
        ),
      );
      chains = longer.flat().filter(({ end }) => !seen.has(end) && seen.add(end));
    }
    return null;
  }

  async #readEdges(path: string): Promise<Edge[]> {
    const imports = await importsOf(path, (await this.#textOf(path)) ?? '');
    const edges = await this.resolve(
      path,
      imports.filter(({ names }) => names.length > 0),
    );
    const areRunTime = await Promise.all(edges.map((edge) => this.isRunTime(edge)));
    return edges.filter((_edge, index) => areRunTime[index]);
  }
}
