import { looksRandom } from './entropy.ts';
import { collect, generalRule, type Hit, matchAt, startsWord } from './hit.ts';
import { type Literal, readLiteral, type Syntax, syntaxOf } from './literals.ts';
import type { SecretRule } from './match.ts';
import { type NameStrength, strengthOf } from './names.ts';
import { namedRule } from './tokens.ts';
import { isSecretValue, isWordy } from './values.ts';

const PASSWORD = generalRule('generic-password', 'Password', 'generic');
const SECRET = generalRule('generic-secret', 'Secret', 'generic');
const API_KEY = generalRule('generic-api-key', 'API key or token', 'api-key');
const OAUTH_SECRET = generalRule('oauth-secret', 'OAuth secret or token', 'oauth');
const DATABASE_PASSWORD = generalRule('database-password', 'Database password', 'database');

const DATABASE_NAME = /(?:^|[^a-z])(?:db|pg)|database|postgres|sql|mongo|redis|maria|oracle|jdbc|datasource/i;
const TRANSLATIONS =
  /(?:^|\/)(?:i18n|l10n|intl|locales?|langs?|languages|translations?|messages)[/._]|\.(?:po|xliff|arb|strings|resx)$|strings\.xml$/i;

/** A word that secret names have, the rest of that name, and a first sign that a value follows. */
const TRIGGER =
  /(?:key|token|secret|pass|pw|cred|auth|salt|pepper|bearer|_pat\b)[\w-]{0,40}(?![\w-])(?=[\\"'`\]]|[ \t]{0,40}[:=?|]|[>(]|\s{1,80}value:|[ \t]{1,40}[^\s)}{,.;/*+-])/gi;
/** The token in a badge's address is made to be published, and `isNew ? 'password' : 'text'` assigns nothing. */
const NOT_A_NAME = /(?<=\.svg\?token)|(?=["'`]\s{0,80}:)(?<=\s\?\s{0,80}["'`][^"'`\n]{0,200})/y;
const NAME_HEAD = /(?<=([\w.-]{0,80}))/y;

const GAP = '[ \\t]{0,80}';
const QUOTE = `\\\\{0,3}["'\`]`;
const CLOSE = `(?:${QUOTE})?\\]?`;
const TYPE = `(?:\\??:${GAP}[\\w&'.<>[\\]| ]{1,40}?| string|\\[\\d*\\])`;
const LOOKUP = `(?:[\\w.$:]{0,30}(?:env|Env|ENV|getProperty|config)[\\w.$:]{0,60}(?:[[(]${QUOTE}[\\w.-]{1,80}${QUOTE}[\\])]?)?)`;
const OTHERWISE = `\\s{0,80}(?:\\|\\||\\?\\?|\\?:|or\\b|\\.unwrap_or\\()\\s{0,80}`;
const CONVERSION = `(?:\\[\\]byte|Buffer\\.from|String::from|Secret(?:Str|Bytes)|new TextEncoder\\(\\)\\.encode)`;
const ONE_STRING = `["'][^"'\\n]{1,4096}["']`;

/** What can stand between a name and its value. */
interface Link {
  pattern: RegExp;
  /** Where the value needs no quotes: anywhere, or only where the file's syntax has bare values. */
  bare: 'always' | 'by-syntax' | 'never';
  /** What ends a bare value, besides a space. */
  stop?: RegExp;
}

function link(source: string, bare: Link['bare'], stop?: RegExp): Link {
  return { pattern: new RegExp(source, 'y'), bare, stop };
}

const LINKS: Link[] = [
  // ${NAME:-fallback}
  link(`(?<=\\$\\{[\\w.-]{1,80}):[-=]?(?![?+])`, 'always', /\}/),
  // name = lookup || "fallback", and name = lookup("OTHER", "fallback")
  link(`${CLOSE}${TYPE}?${GAP}[:=]\\s{0,80}${LOOKUP}(?:${OTHERWISE}|(?<=["']),${GAP})`, 'never'),
  // env.NAME || "fallback"
  link(`(?<=(?:env|ENV|Env)[\\w.]{0,30}[.[(]\\\\?["']?\\w{1,80})${CLOSE}\\)?${OTHERWISE}`, 'never'),
  // getenv("NAME", "fallback"), and define("NAME", "value")
  link(
    `(?<=(?:[Ee]nv\\w{0,20}(?:\\.\\w{1,10})?|ENV\\.fetch|define|[sg]etProperty|config|put|set|[Hh]eader)\\(\\s{0,40}${QUOTE}[\\w.-]{1,80})${QUOTE},\\s{0,80}(?:default=)?`,
    'never',
  ),
  // <add key="name" value="…">, and a `name:` line followed by a `value:` line
  link(`${CLOSE},?\\s{1,80}(?:${QUOTE})?(?:value|default)(?:${QUOTE})?${GAP}[:=]${GAP}`, 'by-syntax'),
  link(`(?<=\\bvariable "\\w{1,80})" \\{[^{}]{0,300}?\\bdefault${GAP}=${GAP}`, 'never'),
  // <name>value</name>, and <entry key="name">value</entry>
  link(
    `(?:(?<=<[\\w.:-]{1,80})|(?<=(?:name|key)="[\\w.-]{1,80})")>(?:<!\\[CDATA\\[)?(?=[^<\\s]{1,4096}<\\/)`,
    'always',
    /\]\]>|</,
  ),
  // A parameter of a URL or of a connection string
  link(`(?<=[?&][\\w-]{1,80}|=[^;\\s]{1,80}; ?\\w{1,40})=(?!["'])`, 'always', /[&;#)<>\\]/),
  // name = ("value"), name = []byte("value"), and JSX's name={"value"}
  link(
    `${CLOSE}${TYPE}?${GAP}(?::=|[:=])${GAP}(?:${CONVERSION}\\(\\s{0,80}(?=["'])|\\(\\s{0,80}(?=${ONE_STRING}\\s{0,80}\\)))|=\\{(?=${ONE_STRING}\\})`,
    'never',
  ),
  // A YAML block that holds one long word
  link(`:${GAP}[>|][-+]?\\r?\\n${GAP}(?=[\\w+/.~-]{16,4096}={0,2}(?:[\\r\\n]|$))`, 'by-syntax'),
  link(`${CLOSE}${TYPE}${GAP}=${GAP}(?=[br@]?${QUOTE})`, 'never'),
  link(
    `${CLOSE}${GAP}(?:=>|:=|[?|]{0,2}=(?!=)|:(?!:))(?:${GAP}\\r?\\n${GAP}(?=${QUOTE}[^\\n:]{1,4096}\\n)|${GAP})`,
    'by-syntax',
  ),
  // ENV NAME value, --name value, and Redis's requirepass
  link(`(?<=(?:\\bENV|\\bsetenv|\\bmachine .{1,80}) {1,9}\\w{1,80}|\\s--[\\w-]{1,80}) {1,9}(?![-<[])`, 'by-syntax'),
  link(
    `(?<=#define {1,9}\\w{1,80}|(?:WITH|with|LOGIN|login|ENCRYPTED|encrypted) (?:PASSWORD|password))[ \\t]{1,80}`,
    'never',
  ),
  link(`(?<=\\b(?:set|with)[A-Z]\\w{1,60})\\(`, 'never'),
];

const PLAIN_BARE = /^[^\s()[\]{}<>,;|\\]+$/;
/** Ruling these out first spares reading far ahead in minified code. */
const EXPRESSION = /[\w.$]{0,80}(?:[([{]|=\w)/y;
/** `Ed25519PrivateKey` looks random by its algorithm, and is a type or a variable. */
const KEY_IDENTIFIER = /^[A-Za-z]\w*(?:Key|Secret|Token|Password|Credential)s?(?:[A-Z][a-z]{2,})*(?:V?\d)?$/;
const BARE_END = /\\[nr]|[,;)}\]\\]+$/;
const REST_OF_LINE = /[ \t]*(?:$|[\r\n#;,}\\"'`&|]|-|[A-Z_]+=)/y;

const SIBLING_REACH = 200;

interface Source {
  text: string;
  syntax: Syntax;
  isTranslation: boolean;
}

/** Anything is a value there, but for a structure, a call or the first word of a sentence. */
function isConfigValue(text: string, { start, end }: Literal, isShellLike: boolean): boolean {
  const value = text.slice(start, end);
  if (/^[[{(|>]|^[\w.]+[([]/.test(value)) return false;
  return isShellLike || !isWordy(value) || matchAt(REST_OF_LINE, text, end) !== null;
}

/** Outside a config file a bare word is a variable, unless it is written as a shell would or could not be a name. */
function isBareValue({ text, syntax }: Source, literal: Literal, name: string): boolean {
  const { start, end } = literal;
  const value = text.slice(start, end);
  const isShellLike = /[^\s]=$/.test(text.slice(start - 2, start));
  if (syntax === 'config') return isConfigValue(text, literal, isShellLike);
  if (isCode(value, syntax)) return false;
  if (looksRandom(value) && /\d.*\d|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(value)) return !isIdentifier(value);
  return syntax === 'prose' && ((isShellLike && /^[A-Z\d_]+$/.test(name)) || /[a-z].*\d|\d.*[a-z]/i.test(value));
}

function isCode(value: string, syntax: Syntax): boolean {
  if (!PLAIN_BARE.test(value) || /^[!$]|^[a-z_]\w*(?:[?!]?\.[a-z_]\w*)+!?$/i.test(value)) return true;
  return syntax === 'code' && KEY_IDENTIFIER.test(value);
}

function isIdentifier(value: string): boolean {
  return /^\w+$/.test(value) && (value.length < 16 || value.split('_').every((part) => !looksRandom(part)));
}

function cut(text: string, literal: Literal, stop = BARE_END): Literal {
  const length = text.slice(literal.start, literal.end).search(stop);
  return length < 0 ? literal : { ...literal, end: literal.start + length };
}

function readValue(source: Source, at: number, { bare, stop }: Link, name: string): Literal | null {
  if (bare === 'by-syntax' && source.syntax === 'code' && matchAt(EXPRESSION, source.text, at)) return null;
  const literal = readLiteral(source.text, at);
  if (!literal || literal.isQuoted) return literal;
  if (bare === 'never') return null;
  const trimmed = cut(source.text, literal, stop);
  return bare === 'always' || isBareValue(source, trimmed, name) ? trimmed : null;
}

export function ruleFor(name: string, strength: NameStrength): SecretRule {
  if (/client.?secret|oauth|(?:refresh|access).?token/i.test(name)) return OAUTH_SECRET;
  if (strength !== 'password') return /api|token/i.test(name) ? API_KEY : SECRET;
  if (/secret/i.test(name)) return SECRET;
  return DATABASE_NAME.test(name) ? DATABASE_PASSWORD : PASSWORD;
}

/** A quoted name is closed by its quote. Any other quote after a name ends a string, as in `prompt("Password: ")`. */
function endsString(text: string, { start, end, isQuoted }: Literal): boolean {
  return (
    isQuoted &&
    /^[ ,)\]};+.]/.test(text.slice(start, start + 1)) &&
    /[\s(,]|^\.\$|^\+.*\+$/.test(text.slice(start, end))
  );
}

function nameEndingWith(text: string, { 0: tail, index }: RegExpExecArray): string {
  const head = matchAt(NAME_HEAD, text, index)?.[1] ?? '';
  const isAfterEscape = text[index - head.length - 1] === '\\' && startsWord(text, index - head.length + 1);
  return (head + tail).slice(Number(isAfterEscape)).replace(/^[.-]+/, '');
}

/** `pass` beside a `fail` of the same kind is the result of a check. */
function namesResult(text: string, name: string, at: number): boolean {
  const [, stem] = /(?:^|\.)(\w*)pass$/i.exec(name) ?? [];
  if (stem === undefined) return false;
  const opposite = new RegExp(`\\b${stem}fail(?:ed|ure)?["']?\\s*[:=]`, 'i');
  return opposite.test(text.slice(Math.max(0, at - SIBLING_REACH), at + SIBLING_REACH));
}

function isOnlyHinted({ text, isTranslation }: Source, name: string, at: number): boolean {
  return isTranslation || namesResult(text, name, at);
}

function readAssignment(source: Source, trigger: RegExpExecArray): Hit | null {
  const { text } = source;
  const nameEnd = trigger.index + trigger[0].length;
  if (matchAt(NOT_A_NAME, text, nameEnd)) return null;
  const found = LINKS.find(({ pattern }) => matchAt(pattern, text, nameEnd));
  if (!found) return null;
  const valueAt = found.pattern.lastIndex;
  const name = nameEndingWith(text, trigger);
  const literal = readValue(source, valueAt, found, name);
  const named = literal && !endsString(text, literal) && strengthOf(name);
  if (!literal || !named) return null;
  const strength = isOnlyHinted(source, name, nameEnd) ? 'hint' : named;
  const value = text.slice(literal.start, literal.end);
  if (!isSecretValue(name, strength, value)) return null;
  return { rule: namedRule(name, value) ?? ruleFor(name, named), start: literal.start, end: literal.end, name };
}

/** Literals assigned to a secret-like name. */
export function findAssignments(text: string, path: string): Hit[] {
  if (!matchAt(TRIGGER, text, 0)) return [];
  const source = { text, syntax: syntaxOf(path), isTranslation: TRANSLATIONS.test(path) };
  return collect(TRIGGER, text, (trigger) => readAssignment(source, trigger));
}
