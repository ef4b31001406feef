import { type Criterion, CRITERION_TITLES, type Judgement } from '../model/secret.ts';
import { code, document, plain, table } from './markdown-text.ts';

/** Each value is Markdown already. */
export function bullets(fields: Record<string, string | undefined>): string {
  return Object.entries(fields)
    .flatMap(([name, value]) => (value === undefined ? [] : `- **${name}**: ${value}`))
    .join('\n');
}

function answerTo({ result }: Criterion): string {
  if (result === null) return 'Uncertain';
  return result ? 'Yes' : 'No';
}

export function criteriaTable(criteria: readonly Criterion[]): string {
  const rows = criteria.map((row) => [CRITERION_TITLES[row.id], answerTo(row), plain(row.evidence)]);
  return table(['Criterion', 'Result', 'Evidence'], rows);
}

/** What `secrets judge` prints. `finding` is null for a clean candidate, and `candidate` tells those of a list apart. */
export function formatSecretResult(
  judgement: Judgement,
  finding: { id: string; path: string } | null,
  candidate?: string,
): string {
  const outcome = finding
    ? {
        Status: 'found',
        'Finding ID': finding.id,
        // A program reads this path, so it stands as it is wherever that is safe.
        'Finding File': /^[\p{L}\d_ ./:\\@+-]+$/u.test(finding.path) ? finding.path : code(finding.path),
        Severity: judgement.risk,
      }
    : { Status: 'clean', Reason: plain(judgement.engineReason) };
  const criteria = judgement.criteria.filter(({ id }) => finding !== null || id !== 'exposure');
  const fields = bullets({ ...outcome, Candidate: candidate && plain(candidate) });
  return document(['## Analysis Result', fields, '### Risk Assessment', criteriaTable(criteria)]);
}
