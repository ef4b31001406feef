import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../model/errors.ts';
import { decodeText, splitLines } from '../text/decode.ts';
import { type Cursor, type Hunk, malformed, peek, readHunk } from './hunk.ts';
import { type Names, namesFromLabels, readGitPath, readLabel, unquote } from './names.ts';

/** What a patch says about one file. Its paths are as the patch gives them, and may point anywhere. */
export interface FilePatch extends Names {
  /** The old file stays. */
  isCopy: boolean;
  isBinary: boolean;
  oldMode: string | null;
  newMode: string | null;
  /** Blob ids, usually abbreviated. */
  oldId: string | null;
  newId: string | null;
  hunks: Hunk[];
}

export interface Patch {
  files: FilePatch[];
  /** Files that `diff -r` found on one side only. Without `-N`, it gives nothing but their names. */
  omitted: string[];
}

const GIT_HEADER =
  /^(old mode|new mode|(?:new|deleted) file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)/s;
const MAIL_START = /^From [0-9a-f]{40,64} /;
const ESCAPE = '\u001b';

/** Reads the output of `git diff`, `git show`, `git format-patch` or `diff -u`. A blank patch has no files. */
export function parsePatch(content: Uint8Array): Patch {
  const cursor = { lines: patchLines(content), at: 0 };
  const files: FilePatch[] = [];
  while (cursor.at < cursor.lines.length) {
    const file = readFile(cursor);
    if (file) files.push(file);
    else skipProse(cursor);
  }
  if (files.length === 0 && cursor.lines.some((line) => line.trim() !== '')) {
    throw new InputError(
      'The patch holds no unified diff. Create one with `git diff`, `git format-patch` or `diff -u`.',
    );
  }
  const omitted = cursor.lines.filter((line) => line.startsWith('Only in '));
  return { files, omitted: omitted.map((line) => line.slice('Only in '.length).replace(': ', '/')) };
}

function patchLines(content: Uint8Array): string[] {
  const text = decodeText(content);
  if (text === null) throw new InputError('The patch is not a text file. If it is compressed, unpack it first.');
  // The lines of a CRLF file end in two carriage returns once the patch itself is saved with CRLF.
  const lines = splitLines(text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n'));
  const isColoured = lines.some((line) => line.startsWith(ESCAPE));
  return isColoured ? lines.map((line) => stripVTControlCharacters(line).replace(/\r$/, '')) : lines;
}

function readFile(cursor: Cursor): FilePatch | null {
  const line = peek(cursor);
  if (/^diff --(?:cc|combined) /.test(line)) {
    throw new InputError(
      'The patch is a combined diff of a merge, which has no single base. Create it with `git diff MERGE^ MERGE`.',
    );
  }
  if (line.startsWith('diff --git ')) return readGitFile(cursor);
  if (hasLabels(cursor)) return { ...emptyPatch(readLabels(cursor)), hunks: readHunks(cursor) };
  const binary = /^Binary files (.{1,4096}) and (.{1,4096}) differ$/.exec(line);
  if (!binary) return null;
  cursor.at++;
  const names = namesFromLabels(readLabel(`--- ${binary[1]}`), readLabel(`+++ ${binary[2]}`));
  return { ...emptyPatch(requireName(cursor, names)), isBinary: true };
}

/** A commit message may quote a diff, so all of it is passed over, up to the `---` that ends it. */
function skipProse(cursor: Cursor): void {
  if (/^@@ -\d/.test(peek(cursor))) throw malformed(cursor, 'this hunk does not follow a file header or another hunk');
  const isMail = MAIL_START.test(peek(cursor));
  cursor.at++;
  if (!isMail) return;
  while (cursor.at < cursor.lines.length && !/^(?:---$|diff --git )/.test(peek(cursor))) cursor.at++;
}

function emptyPatch(names: Names): FilePatch {
  return {
    ...names,
    isCopy: false,
    isBinary: false,
    oldMode: null,
    newMode: null,
    oldId: null,
    newId: null,
    hunks: [],
  };
}

function hasLabels(cursor: Cursor): boolean {
  return peek(cursor).startsWith('--- ') && peek(cursor, 1).startsWith('+++ ');
}

function readLabels(cursor: Cursor): Names {
  const labels = [peek(cursor), peek(cursor, 1)] as const;
  const named = namesFromLabels(readLabel(labels[0]), readLabel(labels[1]));
  // A side that `diff -N` marks as absent still has a name, which shows what the prefix is.
  const [oldName, newName] = labels.map((label) => readLabel(label.replace(/\t.*/s, '')));
  const path = oldName && newName ? namesFromLabels(oldName, newName).newPath : (named.newPath ?? named.oldPath);
  const names = requireName(cursor, { oldPath: named.oldPath && path, newPath: named.newPath && path });
  cursor.at += 2;
  return names;
}

function requireName(cursor: Cursor, names: Names): Names {
  if (names.oldPath === '' || names.newPath === '' || (names.oldPath ?? names.newPath) === null) {
    throw malformed(cursor, 'the file has no name');
  }
  return names;
}

function readGitFile(cursor: Cursor): FilePatch {
  const path = readGitPath(peek(cursor));
  cursor.at++;
  const headers = readHeaders(cursor);
  const isBinary = /^(?:Binary files |GIT binary patch)/.test(peek(cursor));
  const labels = hasLabels(cursor) ? readLabels(cursor) : null;
  const names = requireName(cursor, gitNames(headers, path, labels));
  const file = { ...emptyPatch(names), ...readBlobs(headers), isBinary, isCopy: headers.has('copy from') };
  if (labels) file.hunks = readHunks(cursor);
  else if (isBinary) cursor.at++;
  else if (lacksContent(headers)) throw malformed(cursor, 'the file header is cut off or damaged');
  return file;
}

function readHeaders(cursor: Cursor): Map<string, string> {
  const headers = new Map<string, string>();
  for (; GIT_HEADER.test(peek(cursor)); cursor.at++) {
    const [, name = '', value = ''] = GIT_HEADER.exec(peek(cursor)) ?? [];
    // Only a name without quotes can end in a space.
    headers.set(name, /^(?:rename|copy) /.test(name) && !value.startsWith('"') ? value : value.trimEnd());
  }
  return headers;
}

function gitNames(headers: Map<string, string>, path: string | null, labels: Names | null): Names {
  const from = headers.get('rename from') ?? headers.get('copy from');
  const to = headers.get('rename to') ?? headers.get('copy to');
  if (from && to) return { oldPath: unquote(from), newPath: unquote(to) };
  const names = labels ?? { oldPath: path, newPath: path };
  const nameOf = (side: string | null, absence: string): string | null =>
    side === null || headers.has(absence) ? null : (path ?? side);
  return { oldPath: nameOf(names.oldPath, 'new file mode'), newPath: nameOf(names.newPath, 'deleted file mode') };
}

function readBlobs(headers: Map<string, string>): Pick<FilePatch, 'oldMode' | 'newMode' | 'oldId' | 'newId'> {
  const [, oldId = null, newId = null, mode = null] =
    /^([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})(?: (\d+))?/.exec(headers.get('index') ?? '') ?? [];
  const modeOf = (changed: string, whole: string): string | null => headers.get(changed) ?? headers.get(whole) ?? mode;
  return {
    oldId,
    newId,
    oldMode: modeOf('old mode', 'deleted file mode'),
    newMode: modeOf('new mode', 'new file mode'),
  };
}

/** Only a pure rename, copy or mode change, or an empty file, needs no hunk. */
function lacksContent(headers: Map<string, string>): boolean {
  const index = headers.get('index');
  // The ids of the empty blob, under SHA-1 and SHA-256.
  if (index) return !/^(?:0+\.\.(?:e69d|473a)|(?:e69d|473a)\w*\.\.0+$)/.test(index);
  if ((headers.get('similarity index') ?? '100%') !== '100%') return true;
  return !['new mode', 'rename to', 'copy to', 'new file mode', 'deleted file mode'].some((name) => headers.has(name));
}

function readHunks(cursor: Cursor): Hunk[] {
  if (!peek(cursor).startsWith('@@')) throw malformed(cursor, 'the file header is not followed by a hunk');
  const hunks: Hunk[] = [];
  let end = 0;
  while (peek(cursor).startsWith('@@')) {
    const start = { ...cursor };
    const hunk = readHunk(cursor);
    if (hunk.oldOffset < end) throw malformed(start, 'this hunk overlaps the one before it');
    end = hunk.oldOffset + hunk.oldLines.length;
    hunks.push(hunk);
    while (cursor.lines[cursor.at] === '') cursor.at++;
  }
  if (isSurplus(cursor)) throw malformed(cursor, 'the hunk has more lines than its header gives');
  return hunks;
}

/** A changed line beyond a hunk's count would go unreviewed. A mail's `-- ` signature is not one. */
function isSurplus(cursor: Cursor): boolean {
  if (hasLabels(cursor) || /^--+ ?$/.test(peek(cursor))) return false;
  let ahead = 0;
  while (peek(cursor, ahead).startsWith(' ')) ahead++;
  return /^[+-]/.test(peek(cursor, ahead));
}
