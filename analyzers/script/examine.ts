import type { Observation } from '#core/review/analyzer.ts';
import type { SnapshotFile } from '#core/snapshot/snapshot.ts';
import { IGNORE_HINT, pathOn, rangeOn, type Side, whyUnread } from '../shared/changes.ts';
import { describeLines } from '../shared/lines.ts';
import type { Outline } from '../structure/outline.ts';
import type { Checker, RuleCrash } from './check.ts';
import { parseHunks } from './hunks.ts';
import { describeFailure, type Parser, parse } from './parse.ts';
import syntaxError, { observeSyntaxError } from './rules/correctness/syntax-error.ts';
import type { ScriptSource } from './tree.ts';

/** What one parse of a file yields, for every analyzer. */
export interface Examination {
  /** Only for a whole file that parses. */
  outline: Outline | null;
  observations: Observation[];
  crashes: RuleCrash[];
  /** Why some or all of the file was not analysed. */
  problem: string | null;
}

export function examine(parser: Parser, checker: Checker, source: ScriptSource): Examination {
  const { syntax, failure } = parse(parser, source.path, source.text);
  if (syntax) return { ...checker.check(parser, source, syntax), problem: null };
  if (failure.foreignSyntax !== null) return unexamined(`${describeFailure(failure)} ${IGNORE_HINT}`);
  const observations = checker.rules.includes(syntaxError) ? [observeSyntaxError(source, failure)] : [];
  return { ...unexamined(describeFailure(failure)), observations };
}

export function examineChanged(parser: Parser, checker: Checker, file: SnapshotFile, side: Side): Examination {
  const text = file[side];
  if (text === null) return unexamined(whyUnread(file));
  const source = { path: pathOn(file, side), text, isTest: file.role === 'test' };
  if (!file.partial) return examine(parser, checker, source);

  const edited = file.edits.map((edit) => rangeOn(edit, side));
  const { hunks, unparsed } = parseHunks(parser, source, edited);
  const checked = hunks.map(({ text: completed, syntax, range }) => {
    const { observations, crashes } = checker.check(parser, { ...source, text: completed }, syntax);
    // What reaches into the added brackets rests on code that the patch does not show.
    const shown = observations.filter(({ endLine }) => endLine <= range.end);
    return { crashes, observations: shown.map((seen) => ({ ...seen, symbol: null, extent: range })) };
  });
  const where = unparsed.map(describeLines).join(', ');
  return {
    outline: null,
    observations: checked.flatMap((hunk) => hunk.observations),
    crashes: checked.flatMap((hunk) => hunk.crashes),
    problem: where
      ? `The patch shows too little to parse ${where}. Review it in the repository that it applies to.`
      : null,
  };
}

function unexamined(problem: string): Examination {
  return { outline: null, observations: [], crashes: [], problem };
}
