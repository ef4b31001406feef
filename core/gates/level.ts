import { groupBy } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import type { Report } from '../model/run.ts';
import { SECRET_RULE } from '../model/secret.ts';
import { count, listSome } from '../model/wording.ts';

const LEVELS = ['critical', 'high', 'medium', 'low'] as const;

/** The severity of the worst new, open, proved finding. A found secret is critical, whatever its risk. */
export function checkLevel(findings: readonly Finding[]): Report['check'] {
  const counted = findings.filter(
    ({ origin, status, confidence, confirmed }) =>
      origin === 'new' && status === 'open' && (confidence === 'proved' || confirmed),
  );
  const bySeverity = groupBy(counted, ({ rule, severity }) => (rule === SECRET_RULE ? 'critical' : severity));
  const present = LEVELS.filter((level) => bySeverity.has(level));
  const reasons = present.map((level) => {
    const rules = bySeverity.get(level)?.map(({ rule }) => rule) ?? [];
    return `${count(rules.length, `${level} finding`)}: ${listSome([...new Set(rules)])}`;
  });
  return { level: present[0] ?? 'none', reasons };
}
