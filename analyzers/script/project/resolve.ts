import { posix } from 'node:path';
import { memoize } from '#core/model/collections.ts';
import { fieldsOf } from '#core/model/fields.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import { type Aliases, aliasTargets, readAliases } from './aliases.ts';
import { Manifests, mappedTargets, stringsIn } from './manifests.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs'];
const COMPILED_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm|cjs|es|types))?\//;

const resolvers = new WeakMap<Tree, Promise<ModuleResolver>>();

/** The one resolver of a tree. */
export function resolverOf(tree: Tree): Promise<ModuleResolver> {
  const resolver =
    resolvers.get(tree) ??
    tree.list().then((entries) => new ModuleResolver(new Manifests(tree, new Set(entries.map(({ path }) => path)))));
  resolvers.set(tree, resolver);
  return resolver;
}

/** Finds the file that an import names, as TypeScript, Node and bundlers do, but in a snapshot. */
class ModuleResolver {
  readonly #manifests: Manifests;
  readonly #aliasesOf: (config: string) => Promise<Aliases>;

  readonly #resolvedIn = memoize((folder: string) => memoize((specifier: string) => this.#find(folder, specifier)));

  constructor(manifests: Manifests) {
    this.#manifests = manifests;
    this.#aliasesOf = memoize((config) => readAliases(manifests, config));
  }

  /** Null for what is not in the tree: an installed package, a module of Node, or a missing file. */
  resolve(importer: string, specifier: string): Promise<string | null> {
    return this.#resolvedIn(posix.dirname(importer))(specifier);
  }

  async #find(folder: string, specifier: string): Promise<string | null> {
    if (/^\.\.?(?:\/|$)/.test(specifier)) return this.#firstFile([posix.join(folder, specifier)]);
    if (specifier.startsWith('node:')) return null;
    const aliased = this.#firstFile(await this.#aliased(folder, specifier));
    if (aliased !== null) return aliased;
    return this.#firstFile(
      await (specifier.startsWith('#') ? this.#imported(folder, specifier) : this.#exported(specifier)),
    );
  }

  async #aliased(folder: string, specifier: string): Promise<string[]> {
    const config = this.#manifests.nearest(folder, ['tsconfig.json', 'jsconfig.json']);
    return config === null ? [] : aliasTargets(await this.#aliasesOf(config), specifier);
  }

  async #imported(importerFolder: string, specifier: string): Promise<string[]> {
    const path = this.#manifests.nearest(importerFolder, ['package.json']);
    if (path === null) return [];
    const { folder, fields } = await this.#manifests.read(path);
    return withSources(folder, mappedTargets(fieldsOf(fields.imports), specifier));
  }

  async #exported(specifier: string): Promise<string[]> {
    const found = await this.#manifests.packageOf(specifier);
    if (!found) return [];
    const { folder, fields, subpath } = found;
    const hasSubpaths = Object.keys(fieldsOf(fields.exports)).some((key) => key.startsWith('.'));
    const exported = mappedTargets(hasSubpaths ? fieldsOf(fields.exports) : { '.': fields.exports }, subpath);
    const entries = subpath === '.' ? stringsIn([fields.source, fields.module, fields.main]) : [];
    return withSources(folder, [...exported, ...entries, subpath, `src/${subpath}`]);
  }

  #firstFile(targets: string[]): string | null {
    return targets.flatMap(spellingsOf).find((path) => this.#manifests.paths.has(path)) ?? null;
  }
}

/** A package points at its build, which is rarely committed, so the file that it is built from comes first. */
function withSources(folder: string, targets: string[]): string[] {
  return targets
    .flatMap((target) =>
      BUILD_FOLDER.test(target)
        ? [target.replace(BUILD_FOLDER, 'src/').replace(COMPILED_EXTENSION, ''), target]
        : [target],
    )
    .map((target) => posix.join(folder, target));
}

function spellingsOf(target: string): string[] {
  const indexes = EXTENSIONS.map((extension) => posix.join(target, `index${extension}`));
  if (target.endsWith('/')) return indexes;
  const typed = [target.replace(/\.([cm]?)js$/, '.$1ts'), target.replace(/\.jsx?$/, '.tsx')];
  return [target, ...typed, ...EXTENSIONS.map((extension) => target + extension), ...indexes];
}
