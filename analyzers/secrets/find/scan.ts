import { type FileRole, overlaps } from '#core/model/file.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { SnapshotFile } from '#core/snapshot/snapshot.ts';
import { FILTER_SKIP } from '#core/snapshot/work-tree.ts';
import { IGNORE_HINT, pathOn, pause } from '../../shared/changes.ts';
import { looksRandom } from '../detect/entropy.ts';
import type { Scanner, SecretMatch } from '../detect/match.ts';
import { strengthOf } from '../detect/names.ts';
import { isProduction } from '../judge/production.ts';
import { hasRandomPart } from '../judge/randomness.ts';
import { type Sighting, Source } from '../source.ts';
import { EarlierValues } from './earlier.ts';

/** All that is gathered from a change, before anything is judged. */
export class Scan {
  /** A match of every value that was seen anywhere, new or not: all are masked. */
  readonly seen = new Map<string, SecretMatch>();
  readonly onBase = new EarlierValues();
  readonly candidates: Sighting[] = [];
  /** The first commit under review that holds a value. */
  readonly addedIn = new Map<string, string>();
  readonly unread: { path: string; reason: string }[] = [];
  readonly scanner: Scanner;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  read(path: string, text: string, commit: string | null = null, format = path): Source {
    const matches = this.scanner.scan(format, text);
    for (const match of matches) if (!this.seen.has(match.value)) this.seen.set(match.value, match);
    return new Source(path, text, matches, commit);
  }
}

const FILES_PER_TURN = 50;

export function isScanned({ kind }: SnapshotFile): boolean {
  return kind === 'text';
}

/** Generated code is full of hashes and sample words, but a build also copies real keys into it. */
export function countsIn(role: FileRole, { rule, name, value }: SecretMatch): boolean {
  if (rule.isProviderFormat) return true;
  if (role !== 'generated') return role !== 'ignored';
  const strength = strengthOf(name ?? '');
  const isNamed = rule.kind === 'database' || strength === 'password' || strength === 'credential';
  return isNamed && looksRandom(value) && hasRandomPart(value);
}

/** A filter keeps a file's content out of git on purpose, and `ignore` is the way to accept a file that is too large. */
function leavesGap({ skipped, status, role }: SnapshotFile): boolean {
  return skipped !== null && !skipped.startsWith(FILTER_SKIP) && status !== 'deleted' && role !== 'ignored';
}

function candidatesIn(file: SnapshotFile, source: Source, onBase: EarlierValues): Sighting[] {
  const isPromoted = isProduction(file.path) && !isProduction(pathOn(file, 'before'));
  const isOnNewLine = ({ line, endLine }: SecretMatch): boolean =>
    file.newLines.some((range) => overlaps(range, { start: line, end: endLine }));
  return source.matches
    .filter((match) => countsIn(file.role, match))
    .filter((match) => isPromoted || (onBase.isNew(file.path, match) && isOnNewLine(match)))
    .map((match) => ({ source, match }));
}

/** Reads both sides of every changed text file in full. */
export async function scanFiles(scan: Scan, { snapshot, signal }: AnalysisContext): Promise<void> {
  const heads: [SnapshotFile, Source][] = [];
  for (const [index, file] of snapshot.files.filter(isScanned).entries()) {
    if (index % FILES_PER_TURN === 0) await pause(signal);
    if (leavesGap(file)) scan.unread.push({ path: file.path, reason: `${file.skipped} ${IGNORE_HINT}` });
    if (file.before !== null) scan.onBase.add(scan.read(pathOn(file, 'before'), file.before));
    if (file.after !== null) heads.push([file, scan.read(file.path, file.after)]);
  }
  for (const [file, source] of heads) {
    for (const sighting of candidatesIn(file, source, scan.onBase)) scan.candidates.push(sighting);
  }
}
