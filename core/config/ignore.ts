import picomatch from 'picomatch';

/** As in .gitignore: a folder covers all below it, a name with no slash counts at any depth, and `!` takes back. */
function compile(glob: string): { isException: boolean; matches: (path: string) => boolean } {
  const isException = glob.startsWith('!');
  const written = glob.slice(Number(isException)).replaceAll('\\', '/').replace(/\/+$/, '');
  const pattern = written.includes('/') ? written.replace(/^\.?\//, '') : `**/${written}`;
  return { isException, matches: picomatch([pattern, `${pattern}/**`], { dot: true }) };
}

export function ignoreMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map(compile);
  return (path) => patterns.findLast(({ matches }) => matches(path))?.isException === false;
}
