import type { Occurrence } from '#core/model/secret.ts';
import type { Masker } from '#core/review/masking.ts';
import { splitLines } from '#core/text/decode.ts';
import { redact, type SecretMatch } from '../detect/match.ts';
import { COMMIT_MESSAGE, type Sighting, type Source } from '../source.ts';

const CONTEXT_LINES = 13;
const LINE_WIDTH = 240;

interface Masked {
  lines: string[];
  /** Where each value starts in its masked line. */
  columns: Map<SecretMatch, number>;
}

function maskedColumns({ text, matches }: Source): Map<SecretMatch, number> {
  const columns = new Map<SecretMatch, number>();
  let [line, shift] = [0, 0];
  for (const match of matches) {
    if (match.line !== line) [line, shift] = [match.line, text.lastIndexOf('\n', match.start) + 1];
    columns.set(match, match.start - shift);
    shift += match.end - match.start - redact(match).length;
  }
  return columns;
}

function clip(line: string, column: number): string {
  if (line.length <= LINE_WIDTH) return line;
  const start = Math.max(0, Math.min(column - LINE_WIDTH / 2, line.length - LINE_WIDTH));
  const end = start + LINE_WIDTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`;
}

/** Cuts the lines around values from texts that were masked whole, since a clipped value would escape the masker. */
export class Excerpts {
  readonly #masker: Masker;
  readonly #masked = new WeakMap<Source, Masked>();

  constructor(masker: Masker) {
    this.#masker = masker;
  }

  occurrenceOf({ source, match }: Sighting, height = CONTEXT_LINES): Occurrence {
    const { lines, columns } = this.#mask(source);
    const firstLine = Math.max(1, Math.min(match.line - Math.floor(height / 2), lines.length - height + 1));
    const shown = lines
      .slice(firstLine - 1, firstLine - 1 + height)
      .map((line, index) => clip(line, firstLine + index === match.line ? (columns.get(match) ?? 0) : 0));
    return { file: source.path, line: match.line, commit: source.commit, context: { firstLine, lines: shown } };
  }

  #mask(source: Source): Masked {
    const known = this.#masked.get(source);
    if (known) return known;
    const { path, text } = source;
    const masked = path === COMMIT_MESSAGE ? this.#masker.text(text) : this.#masker.file(path, text);
    const result = { lines: splitLines(masked), columns: maskedColumns(source) };
    this.#masked.set(source, result);
    return result;
  }
}
