import picomatch from 'picomatch';
import { escapeRegExp } from '../text/patterns.ts';

/** Folders such as `(shop)` and `[...slug]`, which picomatch would take for a group and a range. */
const ROUTE_NAME = /(?<![@!+*?])\([^()|]*\)|\[{1,2}\.{3}\w+\]{1,2}/g;

/** A backslash is Windows's separator, unless the glob escapes its brackets as git needs. */
function withSlashes(glob: string): string {
  return (glob.includes('\\]') ? glob.replaceAll(/\\(?=[[\]])/g, '') : glob).replaceAll('\\', '/');
}

/** As in .gitignore: a folder covers all below it, a name with no slash counts at any depth, and `!` takes back. */
function compile(glob: string): { isException: boolean; matches: (path: string) => boolean } {
  const isException = glob.startsWith('!');
  const written = withSlashes(glob.slice(Number(isException)))
    .replace(/\/+$/, '')
    .replaceAll(ROUTE_NAME, escapeRegExp);
  const pattern = written.includes('/') ? written.replace(/^\.?\//, '') : `**/${written}`;
  return { isException, matches: picomatch([pattern, `${pattern}/**`], { dot: true, posix: true }) };
}

export function ignoreMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map(compile);
  return (path) => patterns.findLast(({ matches }) => matches(path))?.isException === false;
}
