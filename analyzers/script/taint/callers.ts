import { posix } from 'node:path';
import type { Node } from 'oxc-parser';
import { ignoreMatcher } from '#core/config/ignore.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import { roleOf } from '#core/snapshot/role.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import { pause } from '../../shared/changes.ts';
import { isScript } from '../dialect.ts';
import { resolverOf } from '../project/resolve.ts';
import { mayHaveHandler } from './handlers.ts';
import { declaredNames } from './modules.ts';
import type { Project } from './project.ts';
import { codeOf, type Module } from './taint.ts';

const MAX_IMPORT_DEPTH = 6;
const MAX_CALLERS = 300;
const BATCH_SIZE = 500;
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;

/** A file, and the statements in it that lead to changed code. */
export interface Lead {
  module: Module;
  statements: Node[];
}

/** The names that an importer must mention to get at the changed code. Null where it may use any. */
export type Names = string[] | null;

function mentions(text: string, names: Names): boolean {
  return names?.some((name) => text.includes(name)) ?? true;
}

export function namesOf(statement: Node, module: Module): Names {
  const code = codeOf(module, statement);
  if (/^(?:export default|export =|module\.exports\s*=)/.test(code)) return null;
  const assigned = /^(?:module\.)?exports\.(\w+)/.exec(code)?.slice(1) ?? [];
  const renamed = /^export\s*[{*]/.test(code)
    ? [...code.matchAll(/\bas (\w+)/g)].flatMap((match) => match.slice(1))
    : [];
  return [...declaredNames(statement), ...assigned, ...renamed];
}

/** These names, and those of whatever in the file uses them. */
export function spread(module: Module, seeds: readonly Names[]): Names {
  if (seeds.includes(null)) return null;
  const names = [...new Set(seeds.flatMap((each) => each ?? []))];
  const users = module.program.body.filter((statement) => mentions(codeOf(module, statement), names));
  const found = users.map((statement) => namesOf(statement, module));
  const isComplete = found.every((each) => each?.every((name) => names.includes(name)));
  return isComplete ? names : spread(module, [names, ...found]);
}

export async function readSources({ config, signal }: AnalysisContext, tree: Tree): Promise<Map<string, string>> {
  const isIgnored = ignoreMatcher(config.ignore);
  const paths = (await tree.list())
    .map(({ path }) => path)
    .filter((path) => isScript(path) && roleOf(path) === 'source' && !isIgnored(path));
  const texts = new Map<string, string>();
  for (let start = 0; start < paths.length; start += BATCH_SIZE) {
    await pause(signal);
    const batch = paths.slice(start, start + BATCH_SIZE);
    await Promise.all(batch.map(async (path) => texts.set(path, (await tree.read(path)) ?? '')));
  }
  return texts;
}

/** A relative specifier ends in the name of the file or of a folder above it, which spares most look-ups. */
async function imports(project: Project, [path, text]: [string, string], target: string): Promise<boolean> {
  const resolver = await resolverOf(project.tree);
  const specifiers = [...text.matchAll(SPECIFIER)]
    .flatMap((match) => match.slice(1))
    .filter((specifier) => !specifier.startsWith('.') || target.includes(posix.parse(specifier).name));
  return (await Promise.all(specifiers.map((specifier) => resolver.resolve(path, specifier)))).includes(target);
}

async function importersOf(
  project: Project,
  texts: Map<string, string>,
  target: string,
  names: Names,
): Promise<string[]> {
  const candidates = [...texts].filter(
    ([, text]) => mentions(text, names) || text.includes('export *') || text.includes('...require('),
  );
  const found = await Promise.all(
    candidates.map(async (file) => ((await imports(project, file, target)) ? [file[0]] : [])),
  );
  return found.flat();
}

/** The files with handlers that may call into these statements, directly or through other files. */
export async function handlersCalling(context: AnalysisContext, project: Project, leads: Lead[]): Promise<string[]> {
  if (leads.length === 0) return [];
  const texts = await readSources(context, context.snapshot.headTree);
  const queue = leads.map(({ module, statements }) => {
    const seeds = statements.map((statement) => namesOf(statement, module));
    return { path: module.path, names: spread(module, seeds), depth: 0 };
  });
  const reached = new Set<string>();
  const visited = new Set<string>();
  for (const { path, names, depth } of queue) {
    await pause(context.signal);
    const importers = depth < MAX_IMPORT_DEPTH ? await importersOf(project, texts, path, names) : [];
    for (const importer of importers.filter((each) => !visited.has(`${each} ${names?.join()}`))) {
      const module = visited.size < MAX_CALLERS ? await project.load(importer) : null;
      visited.add(`${importer} ${names?.join()}`);
      reached.add(importer);
      if (module) queue.push({ path: importer, names: spread(module, [names]), depth: depth + 1 });
    }
  }
  return [...reached].filter((path) => mayHaveHandler(path, texts.get(path) ?? '')).sort();
}
