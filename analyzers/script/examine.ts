import { compareText } from '#core/model/collections.ts';
import { messageOf } from '#core/model/errors.ts';
import type { Observation } from '#core/review/analyzer.ts';
import { codeOn, IGNORE_HINT, pathOn, rangeOn, type Side, whyUnread } from '../shared/changes.ts';
import type { SnapshotFile, Tree } from '#core/snapshot/snapshot.ts';
import { describeLines } from '../shared/lines.ts';
import type { Outline } from '../structure/outline.ts';
import type { Checker, Inquiry, RuleCrash } from './check.ts';
import { parseHunks } from './hunks.ts';
import { describeFailure, type Parser, parse } from './parse.ts';
import syntaxError, { observeSyntaxError } from './rules/correctness/syntax-error.ts';
import type { ScriptSource } from './tree.ts';
import { CompilerFault } from './types/connection.ts';
import type { Sight } from './types/sight.ts';
import type { Types } from './types/types.ts';

/** What one parse of a file yields, for every analyzer. */
export interface Examination {
  /** Only for a whole file that parses. */
  outline: Outline | null;
  observations: Observation[];
  crashes: RuleCrash[];
  /** What still needs types: see `conclude`. */
  inquiries: Inquiry[];
  /** Why some or all of the file was not analysed. */
  problem: string | null;
  /** Set once its questions are answered. */
  sight?: Sight;
}

export function examine(parser: Parser, checker: Checker, source: ScriptSource): Examination {
  const { syntax, failure } = parse(parser, source.path, source.text);
  if (syntax) return { ...checker.check(parser, source, syntax), problem: null };
  if (failure.foreignSyntax !== null) return unexamined(`${describeFailure(failure)} ${IGNORE_HINT}`);
  const observations = checker.rules.includes(syntaxError) ? [observeSyntaxError(source, failure)] : [];
  return { ...unexamined(describeFailure(failure)), observations };
}

export function examineChanged(parser: Parser, checker: Checker, file: SnapshotFile, side: Side): Examination {
  const text = codeOn(file, side);
  if (text === null) return unexamined(whyUnread(file));
  const source = { path: pathOn(file, side), text, isTest: file.role === 'test' };
  if (!file.partial) return examine(parser, checker, source);

  const edited = file.edits.map((edit) => rangeOn(edit, side));
  const { hunks, unparsed } = parseHunks(parser, source, edited);
  const checked = hunks.map(({ text: completed, syntax, range }) => {
    const { observations, crashes, inquiries } = checker.check(
      parser,
      { ...source, text: completed, isPartial: true },
      syntax,
    );
    // What reaches into the added brackets rests on code that the patch does not show.
    const shown = (all: Observation[]): Observation[] =>
      all.filter(({ endLine }) => endLine <= range.end).map((seen) => ({ ...seen, symbol: null, extent: range }));
    return { crashes, observations: shown(observations), inquiries: inquiries.map((each) => ({ ...each, shown })) };
  });
  const where = unparsed.map(describeLines).join(', ');
  return {
    outline: null,
    observations: checked.flatMap((hunk) => hunk.observations),
    crashes: checked.flatMap((hunk) => hunk.crashes),
    inquiries: checked.flatMap((hunk) => hunk.inquiries),
    problem: where
      ? `The patch shows too little to parse ${where}. Review it in the repository that it applies to.`
      : null,
  };
}

interface Subject {
  path: string;
  types: Types;
  tree?: Tree;
}

/** Puts the rules' questions to the types, and adds what they report. */
export async function conclude(examination: Examination, subject: Subject): Promise<Examination> {
  const inquiries = examination.inquiries.splice(0);
  // An earlier run may have put the same questions.
  for (const { observations } of inquiries) observations.length = 0;
  const crashes = (await Promise.all(inquiries.map((inquiry) => pursue(inquiry, subject)))).flat();
  // Answers come in any order.
  const observations = inquiries.flatMap(({ observations: seen, shown }) =>
    (shown?.(seen) ?? seen).toSorted((a, b) => a.line - b.line || compareText(a.code, b.code)),
  );
  return {
    ...examination,
    observations: [...examination.observations, ...observations],
    crashes: [...examination.crashes, ...crashes],
  };
}

async function pursue({ rule, questions }: Inquiry, { path, types, tree }: Subject): Promise<RuleCrash[]> {
  const results = await Promise.allSettled(questions.map(async (question) => question(types, tree)));
  const failure = results.find((result) => result.status === 'rejected');
  if (!failure) return [];
  const error: unknown = failure.reason;
  if (error instanceof CompilerFault) return [{ rule, reason: error.message, isTimeout: error.isTimeout }];
  return [{ rule, reason: `The rule ${rule.id} failed on ${path}: ${messageOf(error)}` }];
}

function unexamined(problem: string): Examination {
  return { outline: null, observations: [], crashes: [], inquiries: [], problem };
}
