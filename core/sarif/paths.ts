import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { SarifLocation, SarifRun } from './log.ts';

type ArtifactLocation = NonNullable<NonNullable<SarifLocation['physicalLocation']>['artifactLocation']>;

/** Bases that name each other in a circle end here. */
const MAX_BASES = 8;
const ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:|\/)/i;

function plainPath(uri: string): string {
  const path = uri.replaceAll('\\', '/').replace(/^file:(?:\/\/[^/]*)?/i, '');
  return posix.normalize(path.replace(/^\/(?=[a-z]:)/i, ''));
}

function withBases(run: SarifRun, { uri, uriBaseId }: ArtifactLocation, depth = 0): string {
  const base = uriBaseId ? run.originalUriBaseIds?.[uriBaseId] : undefined;
  const own = uri ?? '';
  if (!base || ABSOLUTE.test(own) || depth >= MAX_BASES) return own;
  return withBases(run, base, depth + 1).replace(/(?<=[^/])$/, '/') + own;
}

/** Turns a log's URIs into paths of the repository. It only compares names, so no URI makes it read a file. */
export class PathFinder {
  readonly #paths: ReadonlySet<string>;
  readonly #roots: string[];
  #byLowerCase: Map<string, string> | undefined;

  constructor(paths: Iterable<string>, roots: readonly string[]) {
    this.#paths = new Set(paths);
    this.#roots = roots.map((root) => `${plainPath(root).replace(/\/$/, '')}/`);
  }

  /** `path` is null for a file that the repository lacks, and `written` for a location that names none. */
  find(run: SarifRun, location: ArtifactLocation | null | undefined): { path: string | null; written: string | null } {
    const named = location?.uri ? location : run.artifacts?.[location?.index ?? -1]?.location;
    if (!named?.uri) return { path: null, written: null };
    const uri = withBases(run, named);
    // Some tools encode their URIs, and some write plain paths.
    const spellings = [unescape(uri), uri].map(plainPath).flatMap((path) => this.#readings(path));
    const path = spellings.find((spelling) => this.#paths.has(spelling)) ?? this.#inOtherCase(spellings);
    return { path, written: named.uri };
  }

  /** A path from another machine, such as CI's, begins with folders that mean nothing here: the longest tail counts. */
  #readings(path: string): string[] {
    const root = this.#roots.find((candidate) => path.startsWith(candidate));
    if (root !== undefined) return [path.slice(root.length)];
    if (!ABSOLUTE.test(path)) return [path];
    const parts = path.split('/');
    return parts.slice(1).map((_part, index) => parts.slice(index + 1).join('/'));
  }

  #inOtherCase(spellings: readonly string[]): string | null {
    const known = (this.#byLowerCase ??= new Map([...this.#paths].map((path) => [path.toLowerCase(), path])));
    return spellings.map((spelling) => known.get(spelling.toLowerCase())).find(Boolean) ?? null;
  }
}
