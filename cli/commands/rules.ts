import { builtInAnalyzers } from '#analyzers/built-in.ts';
import { InputError } from '#core/model/errors.ts';
import { gradeOf } from '#core/model/finding.ts';
import type { RuleInfo } from '#core/model/rule.ts';
import { formatJson } from '#core/reports/json.ts';
import { columns } from '#core/reports/terminal.ts';
import { rulesOf } from '#core/review/catalogue.ts';
import { paint, print, printLines } from '../output.ts';

function codeLines(code: string): string[] {
  return code
    .trimEnd()
    .split('\n')
    .map((line) => `    ${line}`);
}

function explain({ id, title, severity, languages, summary, why, fix, example }: RuleInfo): string[] {
  return [
    `${paint('bold', id)}  ${title}`,
    paint('dim', `${severity} (${gradeOf(severity)}) · ${languages.join(', ')}`),
    '',
    summary,
    '',
    `${paint('bold', 'Why:')} ${why}`,
    `${paint('bold', 'Fix:')} ${fix}`,
    '',
    paint('red', 'Example that is reported:'),
    ...codeLines(example.bad),
    '',
    paint('green', 'Mended:'),
    ...codeLines(example.good),
  ];
}

/** By id, by category, or by the name after the slash. */
function select(all: RuleInfo[], name: string): RuleInfo[] {
  const wanted = name.toLowerCase().replace(/\/\*?$/, '');
  const matches = all.filter(({ id }) => id === wanted || id.split('/').includes(wanted));
  if (matches.length === 0) throw new InputError(`There is no rule ${name}. \`gatehouse rules\` lists them.`);
  return matches;
}

export function rules(name: string | undefined, { format }: { format: 'text' | 'json' }): number {
  const all = rulesOf(builtInAnalyzers);
  const selected = name === undefined ? all : select(all, name);
  const [only] = selected;
  if (format === 'json') print(formatJson({ rules: selected }));
  else if (only && selected.length === 1) printLines(explain(only));
  else printLines(columns(selected.map(({ id, severity, title }) => [id, paint('dim', severity), title])));
  return 0;
}
