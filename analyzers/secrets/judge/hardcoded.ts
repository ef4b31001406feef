import type { Tracking } from '#core/git/ls-files.ts';
import { shortRef } from '#core/model/scope.ts';
import type { Criterion } from '#core/model/secret.ts';
import { COMMIT_MESSAGE, type Sighting } from '../source.ts';

export const ENVIRONMENT_LOOKUP =
  /\b(?:process\.env|import\.meta\.env|Deno\.env|os\.environ|[gG]et[eE]nv|LookupEnv|GetEnvironmentVariable|env::var)\b|\bENV(?:\[|\.fetch)|\$_ENV\b|\benv\(/;

const SECRETS_MANAGER =
  /^(?:op:\/\/|vault:|arn:aws:(?:secretsmanager|ssm):|projects\/[^/]+\/secrets\/|@Microsoft\.KeyVault\()/;
/** The whole value, with no default in it. A password may well start with `$`, so a bare name has to be in capitals. */
const REFERENCE =
  /^(?:\$\{[\w.]+(?::?\?[^}]*)?\}|\$[A-Z_][A-Z\d_]*|\$\([^)]+\)|\$?\{\{[^}]+\}\}|[#]?\{[\w.]+\}|%\w+%|%\(\w+\)s|<%=.*%>)$/;
const SHELL_DEFAULT = /\$\{\w+:[-=]?["']?$/;
const FALLBACK = /(?:\|\||\?\?|\?:|\bor|,|default\s*=)\s*["'`]$/;

function whyNotHardcoded(value: string, tracking: Tracking, path: string): string | null {
  if (SECRETS_MANAGER.test(value)) return 'It names an entry in a secrets manager, and is not the secret itself.';
  if (REFERENCE.test(value)) return 'It refers to a variable that is filled in elsewhere. No literal is assigned.';
  return tracking === 'ignored' ? `Git ignores ${path}, so the value stays on this machine.` : null;
}

function describeLiteral({ source, match }: Sighting): string {
  if (source.path === COMMIT_MESSAGE) return 'It is written out in the commit message.';
  const { before } = source.beside(match);
  const place = `on line ${match.line}${source.commit ? ` in commit ${shortRef(source.commit)}` : ''}`;
  if (SHELL_DEFAULT.test(before) || (ENVIRONMENT_LOOKUP.test(before) && FALLBACK.test(before))) {
    return `It is the literal fallback of an environment lookup ${place}, so it is used wherever the variable is not set.`;
  }
  return match.name ? `It is a literal, assigned to ${match.name} ${place}.` : `It is written out ${place}.`;
}

export function judgeHardcoded(sighting: Sighting, tracking: Tracking): Criterion {
  const reason = whyNotHardcoded(sighting.match.value, tracking, sighting.source.path);
  return { id: 'hardcoded', result: reason === null, evidence: reason ?? describeLiteral(sighting) };
}
