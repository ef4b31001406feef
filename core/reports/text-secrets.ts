import { looksLive, type Secret } from '../model/secret.ts';
import { count } from '../model/wording.ts';
import { columns, printable } from './terminal.ts';
import type { TextOptions } from './text-findings.ts';

const COLOURS = { found: 'red', undecided: 'yellow', rotated: 'cyan', clean: 'green' } as const;

function explain(secret: Secret): string {
  const decision = secret.decidedBy === 'analyst' ? secret.decisions.at(-1) : undefined;
  if (decision) return `By ${decision.by.name}: ${decision.reason}`;
  return secret.verdict === 'clean' && looksLive(secret)
    ? `Warning: it looks like a live key. ${secret.engineReason}`
    : secret.engineReason;
}

/** What the engine cleared and nobody needs to see is only counted. */
function isNotable(secret: Secret): boolean {
  return secret.verdict !== 'clean' || secret.decidedBy === 'analyst' || looksLive(secret);
}

export function secretLines(secrets: readonly Secret[], { paint, isVerbose }: TextOptions): string[] {
  if (secrets.length === 0) return [];
  const shown = isVerbose ? secrets : secrets.filter(isNotable);
  const rows = shown.flatMap((secret) => [
    [
      paint(['bold', COLOURS[secret.verdict]], secret.verdict),
      `${paint('bold', `${secret.file}:${secret.line}`)}  ${printable(secret.redacted)}  ${paint('dim', `${secret.rule}  ${secret.risk} risk  ${secret.id}`)}`,
    ],
    ['', printable(explain(secret))],
  ]);
  const left = secrets.length - shown.length;
  const rest = left > 0 ? [paint('dim', ` ${count(left, 'clean candidate')} not shown: --verbose lists them`)] : [];
  return [paint('bold', `Secret candidates (${secrets.length})`), ...columns(rows, ' '), ...rest, ''];
}
