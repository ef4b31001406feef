import { decodeByteString } from '../text/decode.ts';

/** Null stands for an absent side. */
export interface Names {
  oldPath: string | null;
  newPath: string | null;
}

const QUOTED = /^"(?:[^"\\]|\\.)*"/;
const ESCAPES: Record<string, string> = { a: '\u0007', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const TIMESTAMP = /[\t ]\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?(?: [+-]\d\d:?\d\d)?$/;

/** Undoes git's C-style quoting, whose octal escapes are bytes. */
export function unquote(name: string): string {
  const quoted = QUOTED.exec(name)?.[0];
  if (!quoted) return name;
  const bytes = Buffer.from(quoted.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return decodeByteString(bytes);
}

/** The name on a `---` or `+++` line. `diff -N` marks an absent file with the epoch, in the local time zone. */
export function readLabel(line: string): string | null {
  // A name that really ends in a space is followed by a tab.
  const label = line.slice(4).replace(/(?<! ) +$/, '');
  const stamp = TIMESTAMP.exec(label)?.[0] ?? '';
  const name = unquote(label.slice(0, label.length - stamp.length).replace(/\t.*/s, ''));
  const isAbsent = Date.parse(stamp.trim()) === 0 || label.endsWith('\t(nonexistent)');
  return isAbsent || name === '/dev/null' ? null : name;
}

/** The path on a `diff --git` line that names one file twice. Names may hold spaces, so each space is tried. */
export function readGitPath(line: string): string | null {
  const names = line.slice('diff --git '.length);
  for (const { index } of names.matchAll(/ /g)) {
    const path = commonPath(unquote(names.slice(0, index)), unquote(names.slice(index + 1)));
    if (path) return path;
  }
  // `git diff --no-index` names two files without calling it a rename.
  return / b\/(.+)$/.exec(names)?.[1]?.trimEnd() ?? null;
}

/** Labels name one file even when they differ, as in `diff -u app.js.orig app.js`. */
export function namesFromLabels(oldLabel: string | null, newLabel: string | null): Names {
  const shared = oldLabel && newLabel ? commonPath(oldLabel, newLabel) : null;
  const path = shared ?? (newLabel === null ? oldLabel?.replace(/^a\//, '') : newLabel.replace(/^b\//, '')) ?? null;
  return { oldPath: oldLabel === null ? null : path, newPath: newLabel === null ? null : path };
}

/** Equal names have no prefix. Otherwise any first folder is one: `a/` and `b/`, `i/` and `w/`, `old/` and `new/`. */
function commonPath(old: string, now: string): string | null {
  if (old === now) return now;
  const rest = now.slice(now.indexOf('/') + 1);
  return old.includes('/') && now.includes('/') && old.slice(old.indexOf('/') + 1) === rest ? rest : null;
}
