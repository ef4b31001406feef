import type { Language, Outlined } from '../structure/outline.ts';
import { scriptExaminer } from './analyzer.ts';
import { Checker } from './check.ts';
import { isScript, SCRIPT_LANGUAGES } from './dialect.ts';
import { describeFailure, loadParser, parse } from './parse.ts';

/** JavaScript and TypeScript, as the structure thresholds see them. */
export const scriptLanguage: Language = {
  names: SCRIPT_LANGUAGES,
  handles: isScript,

  async outline(path, text): Promise<Outlined> {
    const parser = await loadParser();
    const { syntax, failure } = parse(parser, path, text);
    if (!syntax) return { problem: describeFailure(failure) };
    return { outline: new Checker([]).check(parser, { path, text, isTest: false }, syntax).outline };
  },

  async outlineChanged(context, file, side): Promise<Outlined> {
    const { outline, problem } = await scriptExaminer.outline(context, file, side);
    return outline ? { outline } : { problem: problem ?? 'Only a part of it is known.' };
  },
};
