/** Its groups are the margin, the marks and the language. Backticks that close on the same line are inline code. */
export const FENCE = /^(\s*(?:(?:[-*+]|\d+[.)])\s+)?(?:> ?)*)(`{3,}(?=[^`]*$)|~{3,})\s*([\w-]*)/;

/** For each line of Markdown, whether it is a fence, lies between two, or neither. A quoted block counts as text. */
export function fenceRolesOf(lines: readonly string[]): ('fence' | 'code' | 'text')[] {
  let open: string | null = null;
  return lines.map((line) => {
    if (open !== null) {
      if (!line.trimStart().startsWith(open)) return 'code';
      open = null;
      return 'fence';
    }
    const [, margin = '', marks] = FENCE.exec(line) ?? [];
    if (marks === undefined || margin.includes('>')) return 'text';
    open = marks;
    return 'fence';
  });
}
