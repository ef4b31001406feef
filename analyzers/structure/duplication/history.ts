import { groupBy } from '#core/model/collections.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { SnapshotFile } from '#core/snapshot/snapshot.ts';
import { editedShare, pathOn, pause, possibleOrigins, rangeBefore } from '../../shared/changes.ts';
import { LineIndex } from '../../shared/lines.ts';
import { outlineChanged } from '../languages.ts';
import { indexAnchors } from './clones.ts';
import { matchAt, type Place, sharedRun } from './match.ts';
import { type Anchor, TokenStream } from './stream.ts';

/** Enough to find the best, without comparing each of a thousand copies with each. */
const MAX_COMPARED = 16;

/** What duplicates were on the base side. Each place is followed back alone, so that a further copy is new. */
export class CloneHistory {
  readonly #bases: Map<SnapshotFile, TokenStream>;
  readonly #index: Map<number, Anchor[]>;
  readonly #moved = new Set<Anchor>();

  private constructor(bases: Map<SnapshotFile, TokenStream>) {
    this.#bases = bases;
    this.#index = indexAnchors([...bases.values()]);
  }

  /** Reads the base side of the files that these places are in, or may have moved from. */
  static async of(context: AnalysisContext, places: Place[]): Promise<CloneHistory> {
    const code = places.map((place) => new LineIndex(place.stream.file?.after ?? '').textOf(place));
    const sources = context.snapshot.files.filter((file) => file.role === 'source' && !file.partial);
    const files = new Set([...places.flatMap(({ stream }) => stream.file ?? []), ...possibleOrigins(sources, code)]);
    const bases = new Map<SnapshotFile, TokenStream>();
    for (const file of files) {
      if (file.before === null || file.edits.length === 0) continue;
      await pause(context.signal);
      const { outline } = await outlineChanged(context, file, 'before');
      if (outline) bases.set(file, new TokenStream(pathOn(file, 'before'), file.before, outline, file));
    }
    return new CloneHistory(bases);
  }

  /** For each place, over how many lines it already repeated another of them. Null where it did not. */
  sizesBefore(places: Place[]): (number | null)[] {
    const formers = places.map((place) => this.#formerAnchors(place));
    const known = formers.filter((anchors) => anchors.length > 0).slice(0, MAX_COMPARED);
    return places.map((place, index) => {
      const own = formers[index] ?? [];
      let size = 0;
      for (const other of known) {
        if (size < place.size && other !== own) size = Math.max(size, sharedSize(own, other, place));
      }
      return size === 0 ? null : size;
    });
  }

  #formerAnchors(place: Place): Anchor[] {
    const { stream } = place;
    const anchors = stream.anchors.filter(({ at }) => place.from <= at && at < place.to);
    if (!stream.file) return anchors;
    const base = this.#bases.get(stream.file);
    const inPlace = base?.anchorsOn(rangeBefore(stream.file, place));
    if (editedShare(stream.file, 'after', place) < 0.5) return inPlace ?? anchors;
    return this.#takeMoved(place, anchors) ?? inPlace ?? [];
  }

  /** The removed code that is most like this place. It can have moved to one place only. */
  #takeMoved(place: Place, anchors: Anchor[]): Anchor[] | null {
    let best: { stream: TokenStream; shift: number; length: number } | undefined;
    for (const anchor of anchors) {
      if (best && best.length >= place.to - place.from) break;
      for (const other of this.#removedLike(anchor)) {
        const { back, forward } = sharedRun(anchor, other);
        const length = back + forward;
        if (length > (best?.length ?? 0)) best = { stream: other.stream, shift: other.at - anchor.at, length };
      }
    }
    if (!best || best.length * 2 < place.to - place.from) return null;
    const { stream, shift } = best;
    const taken = stream.anchors.filter(({ at }) => place.from <= at - shift && at - shift < place.to);
    for (const anchor of taken) this.#moved.add(anchor);
    return taken;
  }

  #removedLike({ hash }: Anchor): Anchor[] {
    const found: Anchor[] = [];
    for (const other of this.#index.get(hash) ?? []) {
      if (found.length === MAX_COMPARED) break;
      if (!this.#moved.has(other) && isRemoved(other)) found.push(other);
    }
    return found;
  }
}

function isRemoved({ stream, at }: Anchor): boolean {
  const line = stream.lineOf(at);
  return stream.file !== null && editedShare(stream.file, 'before', { start: line, end: line }) > 0;
}

function sharedSize(own: Anchor[], others: Anchor[], now: Place): number {
  const byHash = groupBy(others, (anchor) => anchor.hash);
  let size = 0;
  for (const anchor of own) {
    for (const other of byHash.get(anchor.hash) ?? []) {
      const [match] = (other !== anchor && matchAt(anchor, other, 1)) || [];
      if (!match) continue;
      // The same tokens on more lines are no more of a duplicate.
      if (match.to - match.from >= now.to - now.from) return Math.max(match.size, now.size);
      size = Math.max(size, match.size);
    }
  }
  return size;
}
