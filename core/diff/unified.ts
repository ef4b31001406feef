import type { Edit, FileChange, FileContent } from '../model/file.ts';
import { splitLines } from '../text/decode.ts';

const CONTEXT = 3;

type DiffedFile = Pick<FileChange, 'path' | 'oldPath' | 'status' | 'binary' | 'partial'> & FileContent;

/** As git quotes a name with `core.quotePath` off. */
function quoted(name: string): string {
  const escaped = name.replaceAll(/["\\]|[^ -~\u0080-\uffff]/g, (character) =>
    /["\\\t\n]/.test(character)
      ? JSON.stringify(character).slice(1, -1)
      : `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  return escaped === name ? name : `"${escaped}"`;
}

function groupNearby(edits: readonly Edit[], context: number): [Edit, ...Edit[]][] {
  const groups: [Edit, ...Edit[]][] = [];
  let reach = -Infinity;
  for (const edit of edits) {
    if (edit.oldStart <= reach) groups.at(-1)?.push(edit);
    else groups.push([edit]);
    reach = edit.oldStart + edit.oldLines + 2 * context;
  }
  return groups;
}

/** Each line with its end, which for an unfinished last line is git's marker. */
function terminatedLines(text: string | null): string[] {
  const lines = splitLines(text ?? '').map((line) => `${line}\n`);
  if (text && !text.endsWith('\n')) lines.push(`${lines.pop()}\\ No newline at end of file\n`);
  return lines;
}

function span(start: number, lines: number): string {
  return lines === 1 ? String(start) : `${lines === 0 ? start - 1 : start},${lines}`;
}

function hunksOf({ before, after, edits, partial }: DiffedFile): string[] {
  const [old, now] = [terminatedLines(before), terminatedLines(after)];
  const context = partial ? 0 : CONTEXT;
  const marked = (sign: string, lines: string[], start: number, end: number): string[] =>
    lines.slice(start - 1, end - 1).map((line) => sign + line);
  return groupNearby(edits, context).map((group) => {
    const lead = Math.min(context, group[0].oldStart - 1);
    const [oldStart, newStart] = [group[0].oldStart - lead, group[0].newStart - lead];
    const body = group.flatMap((edit, index) => {
      const end = edit.oldStart + edit.oldLines;
      return [
        ...marked(' ', old, index === 0 ? oldStart : edit.oldStart, edit.oldStart),
        ...marked('-', old, edit.oldStart, end),
        ...marked('+', now, edit.newStart, edit.newStart + edit.newLines),
        ...marked(' ', old, end, group[index + 1]?.oldStart ?? end + context),
      ];
    });
    const without = (sign: string): number => body.filter((line) => !line.startsWith(sign)).length;
    return `@@ -${span(oldStart, without('+'))} +${span(newStart, without('-'))} @@\n${body.join('')}`;
  });
}

function headerOf({ status, oldPath, path }: DiffedFile): string {
  if (status === 'added') return 'new file mode 100644\n';
  if (status === 'deleted') return 'deleted file mode 100644\n';
  return oldPath === null ? '' : `rename from ${quoted(oldPath)}\nrename to ${quoted(path)}\n`;
}

function diffOf(file: DiffedFile): string {
  const [a, b] = [quoted(`a/${file.oldPath ?? file.path}`), quoted(`b/${file.path}`)];
  const [from, to] = [file.status === 'added' ? '/dev/null' : a, file.status === 'deleted' ? '/dev/null' : b];
  const start = `diff --git ${a} ${b}\n${headerOf(file)}`;
  if (file.binary) return `${start}Binary files ${from} and ${to} differ\n`;
  const ended = (name: string): string => (name.includes(' ') ? `${name}\t` : name);
  return file.edits.length === 0 ? start : `${start}--- ${ended(from)}\n+++ ${ended(to)}\n${hunksOf(file).join('')}`;
}

/** The change as `git diff` writes it, in UTF-8 with LF line ends. */
export function unifiedDiff(files: readonly DiffedFile[]): string {
  return files.map(diffOf).join('');
}
