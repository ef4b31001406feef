import type { Question } from '#core/model/approval.ts';
import type { AddedLine } from '#core/model/change.ts';
import { groupBy } from '#core/model/collections.ts';
import { listSome } from '#core/model/wording.ts';

const ENDPOINT =
  /\b(?:app|router|server|api|fastify|mux|r|e)\.(?:get|post|put|patch|delete|route|all|HandleFunc|Handle)\(\s*['"`]|^export\s+(?:async\s+function|function|const)\s+(?:GET|POST|PUT|PATCH|DELETE)\b|^@(?:\w+\.(?:route|get|post|put|patch|delete)|(?:Get|Post|Put|Patch|Delete|Request)(?:Mapping)?)\(|\bhttp\.HandleFunc\(|\b\w*[pP]rocedure\b.*\.(?:query|mutation)\(|^(?:re_)?path\(['"]/i;
const JOB =
  /\bnew Worker\(\s*['"`]|\b\w*[qQ]ueue\.(?:process|consume)\(|\b(?:cron|boss|agenda)\.(?:schedule|work|define)\(|\bcreateFunction\(|^@(?:\w+\.task|shared_task|Scheduled|Cron|Process)\b|\bdef perform\b/;
const WRITE =
  /\b(?:insert\s+into|delete\s+from|update\s+\S+\s+set)\b|\b(?:prisma|db|tx|knex|supabase|objects|session)\b.*\.(?:create|insert|update|upsert|delete|add)(?:Many)?\(/i;

function about(id: string, question: string, lines: readonly AddedLine[]): Question[] {
  return lines.length === 0
    ? []
    : [{ id, question, why: `See ${listSome(lines.map(({ file, line }) => `${file}:${line}`))}.` }];
}

/** `code` is the added lines of source files that are not tests. */
export function questionsOn(code: readonly AddedLine[]): Question[] {
  const matching = (pattern: RegExp): AddedLine[] => code.filter(({ text }) => pattern.test(text));
  const writesByFile = [...groupBy(matching(WRITE), ({ file }) => file).values()];
  return [
    { id: 'task', question: 'Does the change do what its task and ADR say?', why: 'It is asked of every change.' },
    ...about('endpoints', 'Is each new endpoint authorised and rate-limited?', matching(ENDPOINT)),
    ...about('jobs', 'Is each job safe to run twice?', matching(JOB)),
    ...about(
      'transactions',
      'Do writes that belong together share a transaction?',
      writesByFile.filter(({ length }) => length > 1).flat(),
    ),
  ];
}

const LISTED_EXEMPT = 20;

export function questionOnExempt(paths: readonly string[]): Question[] {
  const question =
    'Is each file that this change takes out of review really generated, vendored or meant to be ignored?';
  return paths.length === 0 ? [] : [{ id: 'exempt', question, why: `See ${listSome(paths, LISTED_EXEMPT)}.` }];
}
