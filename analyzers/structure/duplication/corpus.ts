import { ignoreMatcher } from '#core/config/ignore.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import { roleOf } from '#core/snapshot/role.ts';
import { isEdited, pause } from '../../shared/changes.ts';
import { lineHashes } from '../../shared/line-hashes.ts';
import { languageOf } from '../languages.ts';
import { MIN_STATEMENTS, TokenStream } from './stream.ts';

const TELLING_LINE_LENGTH = 5;
/** Bounds how much of the repository is in memory at once. */
const BATCH_SIZE = 500;

/** The unchanged source files that may hold a copy of changed code. Only those are parsed. */
export async function possibleCopies(context: AnalysisContext, changed: TokenStream[]): Promise<TokenStream[]> {
  const reach = 2 * (context.config.thresholds.duplication + 1);
  const wanted = new Set(changed.flatMap((stream) => lineHashes(logicNearEdits(stream, reach), TELLING_LINE_LENGTH)));
  if (wanted.size === 0) return [];
  const paths = await unchangedSources(context);
  const streams: TokenStream[] = [];
  for (let start = 0; start < paths.length; start += BATCH_SIZE) {
    await pause(context.signal);
    const reads = paths.slice(start, start + BATCH_SIZE).map(async (path) => {
      const text = await context.snapshot.headTree.read(path);
      if (text === null || !sharesLines(text, wanted, reach) || roleOf(path, text) !== 'source') return [];
      const outline = (await languageOf(path, text)?.outline(path, text))?.outline;
      return outline ? [new TokenStream(path, text, outline, null)] : [];
    });
    streams.push(...(await Promise.all(reads)).flat());
  }
  return streams;
}

function logicNearEdits({ file, lines, anchors }: TokenStream, reach: number): string {
  if (!file?.after || anchors.length === 0) return '';
  const texts = file.after.split('\n');
  return lines
    .filter(
      ({ number, isListing }) => !isListing && isEdited(file, 'after', { start: number - reach, end: number + reach }),
    )
    .map(({ number }) => texts[number - 1])
    .join('\n');
}

async function unchangedSources({ snapshot, config }: AnalysisContext): Promise<string[]> {
  const changed = new Set(snapshot.files.map((file) => file.path));
  const isIgnored = ignoreMatcher(config.ignore);
  const paths = (await snapshot.headTree.list()).map((entry) => entry.path);
  return paths.filter((path) => mayBeCode(path) && !changed.has(path) && roleOf(path) === 'source' && !isIgnored(path));
}

/** A file without an extension may be a script. */
function mayBeCode(path: string): boolean {
  return languageOf(path) !== undefined || !/\.[^/]*$/.test(path);
}

/** Whether several different wanted lines stand close together. */
function sharesLines(text: string, wanted: Set<number>, reach: number): boolean {
  const needed = Math.min(MIN_STATEMENTS, reach / 2);
  let hits: { hash: number; index: number }[] = [];
  return lineHashes(text, TELLING_LINE_LENGTH).some((hash, index) => {
    if (!wanted.has(hash)) return false;
    hits = [...hits.filter((hit) => hit.hash !== hash && index - hit.index < reach), { hash, index }];
    return hits.length >= needed;
  });
}
