import { posix } from 'node:path';
import type { Node } from 'oxc-parser';
import { isTestPath, roleOf } from '#core/snapshot/role.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { SnapshotFile } from '#core/snapshot/snapshot.ts';
import { pathOn, rangeOn, type Side } from '../shared/changes.ts';
import { LineIndex } from '../shared/lines.ts';
import { closest, enclosingFunction, type FunctionNode, isFunction } from './ast.ts';
import { treeOf } from './check.ts';
import { isScript } from './dialect.ts';
import { isNullish } from './flow/conditions.ts';
import { alternativesOf } from './flow/functions.ts';
import { nameOf } from './names.ts';
import { loadParser, type Parser, parse } from './parse.ts';
import { resolverOf } from './project/resolve.ts';

/** The rules whose findings a changed callee can cause in a file that did not change. */
export const CALLER_RULES = new Set([
  'correctness/null-access',
  'correctness/boolean-logic',
  'correctness/floating-promise',
  'correctness/dropped-async',
]);

const TELLING_WORD = /\b(?:async|null|undefined)\b/g;
const SPECIFIER = /(?:from|require\(|import\()\s*['"]([^'"\n]+)['"]/g;

/** The cheap test of whether a file is worth parsing again. */
function gainsTellingWord(file: SnapshotFile): boolean {
  const [before, after] = [new LineIndex(file.before ?? ''), new LineIndex(file.after ?? '')];
  const countIn = (text: string): number => text.match(TELLING_WORD)?.length ?? 0;
  return file.edits.some(
    (edit) => countIn(after.textOf(rangeOn(edit, 'after'))) > countIn(before.textOf(rangeOn(edit, 'before'))),
  );
}

function returnsNull(owner: FunctionNode, returns: Node[]): boolean {
  const own = returns.filter((node) => enclosingFunction(node) === owner);
  const values = [owner.body, ...own.map((node) => (node.type === 'ReturnStatement' ? node.argument : null))];
  return values.some((value) => value !== null && alternativesOf(value).some(isNullish));
}

/** For each outermost function, what its callers have to handle. */
function demandsOf(parser: Parser, file: SnapshotFile, side: Side): Map<string, string[]> {
  const source = { path: pathOn(file, side), text: file[side] ?? '', isTest: false };
  const { syntax } = parse(parser, source.path, source.text);
  const nodes = syntax ? treeOf(parser, source, syntax).nodes : [];
  const returns = nodes.filter(({ type }) => type === 'ReturnStatement');
  const outermost = nodes.filter(isFunction).filter((node) => !closest(node, isFunction));
  return new Map(
    outermost.map((node) => [
      nameOf(node),
      [node.async ? ['promise'] : [], returnsNull(node, returns) ? ['null'] : []].flat(),
    ]),
  );
}

/** The names of the functions that became async, or came to return null. */
function stricterFunctions(parser: Parser, file: SnapshotFile): string[] {
  const before = demandsOf(parser, file, 'before');
  return [...demandsOf(parser, file, 'after')]
    .filter(([name, demands]) => demands.some((demand) => before.get(name)?.includes(demand) === false))
    .map(([name]) => name.slice(name.lastIndexOf('.') + 1));
}

/** Unchanged files that call such a function, and import its file or an index above that. */
export async function affectedImporters(
  { snapshot, config }: AnalysisContext,
  changed: SnapshotFile[],
): Promise<SnapshotFile[]> {
  const parser = await loadParser();
  const callees = changed
    .filter((file) => file.role === 'source' && file.before !== null && !file.partial && gainsTellingWord(file))
    .flatMap((file) => stricterFunctions(parser, file).map((name) => ({ name, path: file.path })));
  if (callees.length === 0) return [];
  const tree = snapshot.headTree;
  const [entries, resolver, { ignoreMatcher }] = await Promise.all([
    tree.list(),
    resolverOf(tree),
    import('#core/config/ignore.ts'),
  ]);
  const isIgnored = ignoreMatcher(config.ignore);
  const inChange = new Set(snapshot.files.map(({ path }) => path));
  const others = entries.filter(
    ({ path }) => isScript(path) && !inChange.has(path) && !isTestPath(path) && !isIgnored(path),
  );
  const importers = others.map(async ({ path }): Promise<SnapshotFile[]> => {
    const text = (await tree.read(path)) ?? '';
    const called = callees.filter(({ name }) => text.includes(`${name}(`));
    if (called.length === 0 || roleOf(path, text) !== 'source') return [];
    const imports = await Promise.all(
      [...text.matchAll(SPECIFIER)].map(([, name = '']) => resolver.resolve(path, name)),
    );
    return imports.some((module) => called.some((callee) => leadsTo(module, callee.path)))
      ? [unchanged(path, text)]
      : [];
  });
  return (await Promise.all(importers)).flat();
}

function leadsTo(module: string | null, path: string): boolean {
  if (module === null) return false;
  return module === path || (posix.parse(module).name === 'index' && path.startsWith(module.replace(/[^/]*$/, '')));
}

function unchanged(path: string, text: string): SnapshotFile {
  const content = { before: text, after: text, edits: [], newLines: [], added: 0, deleted: 0 };
  return {
    path,
    oldPath: null,
    status: 'modified',
    kind: 'text',
    role: 'source',
    binary: false,
    partial: false,
    skipped: null,
    ...content,
  };
}
