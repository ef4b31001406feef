import { looksRandom } from './entropy.ts';
import { decodeBase64 } from './formats/checks.ts';
import { collect, generalRule, type Hit, matchAt } from './hit.ts';
import { isReference, isSecretValue } from './values.ts';

const CONNECTION_STRING = generalRule('connection-string', 'Password in a connection string', 'database');
const URL_CREDENTIALS = generalRule('url-credentials', 'Credentials in a URL', 'generic');
const AUTHORIZATION = generalRule('authorization-header', 'Authorization header', 'api-key');
const COMMAND_PASSWORD = generalRule('command-password', 'Password in a command', 'generic');

/** The password runs to the last `@` before the host, since people leave that character unescaped. */
const USER_INFO = /:\/\/([^\s:/"'`<>\\]{0,256}?)(?::([^\s/"'`\\]{1,512}))?@(?=[\w[${%/-])/g;
const MAX_AUTHORITY = 150;
const SCHEME = /(?<=([a-z][a-z\d+]{0,30}))/iy;
const DATABASE_SCHEME =
  /postgres|sql|maria|mongo|redis|amqp|clickhouse|cockroach|cassandra|couch|neo4j|bolt|oracle|snowflake|kafka|nats|valkey/i;

/** Source hosts take a token in place of the user. The key in a Sentry address is public. */
function isToken(user: string, password: string | undefined, rest: string): boolean {
  const isAlone = password === undefined || password === 'x-oauth-basic';
  return isAlone && /^[\w-]{20,}$/.test(user) && looksRandom(user) && !/^[^/]*sentry/.test(rest);
}

function readUserInfo(text: string, { 1: user = '', 2: password, index }: RegExpExecArray): Hit | null {
  const isTokenAsUser = isToken(user, password, text.slice(index + '://'.length, index + MAX_AUTHORITY));
  const value = isTokenAsUser ? user : password;
  if (value === undefined || isReference(value) || /^\d+[?#,]|^<.*>$/.test(value)) return null;
  const scheme = matchAt(SCHEME, text, index)?.[1] ?? '';
  const start = index + '://'.length + (isTokenAsUser ? 0 : user.length + 1);
  return { rule: DATABASE_SCHEME.test(scheme) ? CONNECTION_STRING : URL_CREDENTIALS, start, end: start + value.length };
}

export function findUrlCredentials(text: string): Hit[] {
  return text.includes('://') ? collect(USER_INFO, text, (match) => readUserInfo(text, match)) : [];
}

const SCHEME_AND_VALUE = /(Bearer|bearer|Basic|[Tt]oken|Bot|ApiKey|SSWS) ([\w+/=.~-]{6,4096})(?![\w(${*])/g;
const AFTER_HEADER_NAME = /(?<=authorization\W{1,12})/iy;

function readAuthorization(
  text: string,
  { 0: whole, 1: scheme = '', 2: value = '', index }: RegExpExecArray,
): Hit | null {
  const isHeader = matchAt(AFTER_HEADER_NAME, text, index) !== null;
  const end = index + whole.length;
  const hit = { rule: AUTHORIZATION, start: end - value.length, end, name: 'Authorization' };
  if (scheme === 'Basic') return /^[ -9;-~]+:[ -~]+$/.test(decodeBase64(value)) && value.length % 4 === 0 ? hit : null;
  if (!isHeader && scheme !== 'Bearer') return null;
  return isSecretValue(scheme, isHeader ? 'credential' : 'hint', value) ? hit : null;
}

export function findAuthorizations(text: string): Hit[] {
  return collect(SCHEME_AND_VALUE, text, (match) => readAuthorization(text, match));
}

const COMMAND = /curl |mysql|sshpass|IDENTIFIED BY|identified by|requirepass/g;
const COMMAND_AND_PASSWORD =
  /(?:curl (?:(?:[^\n]|\\\n){0,200}? )?(?:-u|--user) ["']?[\w.@-]{0,80}:|mysql(?:dump|admin)? (?:[^\n]{0,200}? )?-p["']?|sshpass -p ?["']?|identified by '(?=[^\s']{3,256}')|requirepass "?)([^\s"'`\\]{3,256})/iy;

export function findCommandPasswords(text: string): Hit[] {
  return collect(COMMAND, text, ({ index }) => {
    const [whole = '', value] = matchAt(COMMAND_AND_PASSWORD, text, index) ?? [];
    if (value === undefined || !isSecretValue('', 'password', value)) return null;
    return { rule: COMMAND_PASSWORD, start: index + whole.length - value.length, end: index + whole.length };
  });
}
