import { dottedName, keyOf } from '../ast.ts';
import type { Frame } from './frame.ts';
import { readMember } from './members.ts';
import type { Invocation } from './sites.ts';
import { source } from './sources.ts';
import { EVERY_HAZARD, type Hazard, INJECTIONS, VALIDATED } from './taint.ts';
import {
  concatenate,
  constant,
  either,
  HARMLESS,
  isConstant,
  itemsOf,
  listOf,
  objectOf,
  outsider,
  sanitised,
  taintsIn,
  UNKNOWN,
  type Value,
  valueOf,
  withTruth,
} from './value.ts';

/** What a function that is not the project's gives back. Null where the model does not apply. */
type Model = (call: Invocation, frame: Frame) => Value | null;

const first = ({ values }: Invocation): Value => values[0] ?? UNKNOWN;
const cleaning =
  (hazards: readonly Hazard[]): Model =>
  (call) =>
    sanitised(first(call), hazards);

/** Other text made of a value, whose pieces can no longer be told apart. */
function reworded(value: Value): Value {
  return valueOf(value.text, taintsIn(value));
}

function interleave(values: Value[], separator: Value): Value {
  return concatenate(values.flatMap((value, index) => (index === 0 ? [value] : [separator, value])));
}

function queryString(call: Invocation): Value {
  const { fields } = first(call);
  if (!fields) return reworded(first(call));
  const pairs = [...fields].map(([key, value]) => concatenate([constant(`${key}=`), sanitised(value, INJECTIONS)]));
  return interleave(pairs, constant('&'));
}

function anyOf(call: Invocation, frame: Frame): Value {
  const value = first(call);
  const isOwnKeys = call.method === 'keys' && value.taints.length === 0;
  const member = isOwnKeys ? UNKNOWN : readMember(value, null, { node: call.node, frame });
  const key = value.taints.length > 0 ? member : UNKNOWN;
  return listOf([call.method === 'entries' ? listOf([key, member]) : member]);
}

function merged({ values }: Invocation): Value {
  const fields = new Map(values.flatMap((value) => [...(value.fields ?? [])]));
  return { ...objectOf(fields), taints: values.flatMap((value) => value.taints) };
}

/** What the first pattern that fits a name stands for. Most names fit none, which one test of all tells. */
function lookUpIn<Entry>(table: [RegExp, Entry][]): (name: string) => Entry | undefined {
  const any = new RegExp(table.map(([pattern]) => pattern.source).join('|'), 'i');
  return (name) => (any.test(name) ? table.find(([pattern]) => pattern.test(name))?.[1] : undefined);
}

const BY_NAME: [RegExp, Model][] = [
  [/^(?:Number(?:\.parse\w+)?|parseInt|parseFloat|BigInt|Date|Math\.\w+)$/, cleaning(VALIDATED)],
  [/^Boolean$/, () => HARMLESS],
  [/^(?:String|decodeURI(?:Component)?|unescape|atob|Buffer\.from|JSON\.parse)$/, (call) => reworded(first(call))],
  [/^(?:Promise\.(?:all|resolve)|Object\.(?:freeze|fromEntries)|Array\.from|structuredClone|util:promisify)$/, first],
  [/^(?:URL|url:URL)$/, (call) => concatenate([sanitised(first(call), ['path'])])],
  [/^(?:url:parse|path:(?:posix\.)?normalize|(?:qs|querystring):parse|encodeURI)$/, (call) => reworded(first(call))],
  [/^(?:URLSearchParams|(?:qs|querystring|query-string):stringify)$/, queryString],
  [/^JSON\.stringify$/, (call) => concatenate([sanitised(first(call), ['url', 'path', 'code'])])],
  [/^encodeURIComponent$/, cleaning(['html', 'url', 'path', 'shell', 'code'])],
  [/^path:(?:posix\.)?(?:join|resolve)$/, ({ values }) => interleave(values, constant('/'))],
  [/^path:(?:posix\.)?(?:basename|extname)$/, cleaning(['path'])],
  [/^util:format$/, ({ values }) => concatenate(values)],
  [/^Object\.(?:keys|values|entries)$/, anyOf],
  [/^Object\.assign$/, merged],
  [/^prompt$/, ({ node }, frame) => source('input', { node, frame })],
  [
    /^next\/headers:(?:headers|cookies)$/,
    ({ node, method }, frame) => source('request', { node, frame }, { keys: [method] }),
  ],
  [
    /createHmac\(\).*\.digest$/,
    ({ node }, frame) => source('secret', { node, frame, label: 'digest()' }, { keys: ['hmac'] }),
  ],
];

/** An escaper is known by its name, also where the project has written it. */
const ESCAPERS: [RegExp, readonly Hazard[]][] = [
  [/^escape$/, ['sql', 'html', 'shell']],
  [
    /^(?:(?:escape|sanitize|sanitise|encode|strip)_?(?:html|xml|tags)|html_?(?:escape|encode)|xss|filterXSS)$/i,
    ['html'],
  ],
  [/^(?:escape(?:Id|Identifier|Literal|Sql|String)|sql_?escape|quote(?:Ident|Identifier|Literal))$/i, ['sql']],
  [/^(?:shell_?(?:escape|quote)|(?:escape|quote)_?shell(?:Arg)?)$/i, ['shell']],
];

const hazardsEscapedBy = lookUpIn(ESCAPERS);

export function escaped(call: Invocation): Value | null {
  const hazards = hazardsEscapedBy(call.method);
  return hazards ? sanitised(first(call), hazards) : null;
}

/** A replacement that drops or escapes the characters that matter ends the harm that they do. */
function replaced({ node, receiver, values }: Invocation): Value {
  const [pattern] = node.arguments;
  const target = pattern?.type === 'Literal' ? (pattern.raw ?? '').slice(1) : '[^';
  if (/\[\^|\\[WD]/.test(target)) return sanitised(receiver, EVERY_HAZARD);
  const signs: [RegExp, Hazard][] = [
    [/</, 'html'],
    [/'./, 'sql'],
    [/['"$`]./, 'shell'],
    [/\.\\?\.|\\\/|^\/./, 'path'],
    [/\\\//, 'url'],
  ];
  const hazards = signs.filter(([sign]) => sign.test(target)).map(([, hazard]) => hazard);
  const kept = hazards.length > 0 ? sanitised(receiver, hazards) : reworded(receiver);
  const inserted = values[1]?.taints ?? [];
  return inserted.length > 0 ? concatenate([kept, { ...UNKNOWN, taints: inserted }]) : kept;
}

function lookedUp(call: Invocation, frame: Frame): Value | null {
  if (call.receiver.taints.length === 0) return null;
  const [key] = call.node.arguments;
  return readMember(call.receiver, key?.type === 'Literal' ? String(key.value) : null, { node: call.node, frame });
}

/** A module's list is shared, so what one request adds is not followed into another. */
function pushed({ node, receiver, values }: Invocation, { scope, stack }: Frame): Value {
  const [owner = ''] = dottedName(node.callee)?.split('.') ?? [];
  if (stack.length === 0 || !scope.find(owner)?.isShared) receiver.items?.push(...values);
  return HARMLESS;
}

function joined({ receiver, values: [separator = constant(',')] }: Invocation): Value {
  return receiver.items?.length ? interleave(itemsOf(receiver), separator) : concatenate([reworded(receiver)]);
}

function sliced({ receiver }: Invocation): Value {
  return receiver.items ? receiver : sanitised(receiver, ['exposure']);
}

const BY_METHOD: [RegExp, Model][] = [
  [
    /^(?:trim\w*|to(?:Locale)?(?:Lower|Upper)Case|normalize|pad(?:Start|End)|repeat)$/,
    ({ receiver }) => reworded(receiver),
  ],
  [
    /^toString$/,
    ({ receiver, values: [code] }) =>
      /hex|base64/.test(code?.text ?? '') ? sanitised(receiver, VALIDATED) : concatenate([receiver]),
  ],
  [/^(?:slice|substr(?:ing)?)$/, sliced],
  [/^split$/, ({ receiver }) => sanitised(receiver, [])],
  [
    /^(?:at|pop|shift)$/,
    ({ receiver, node }, frame) =>
      receiver.items ? readMember(receiver, null, { node, frame }) : sanitised(receiver, ['path']),
  ],
  [/^(?:filter|sort|toSorted|reverse|flat|catch|finally|clone)$/, ({ receiver }) => receiver],
  [/^replace(?:All)?$/, replaced],
  [
    /^concat$/,
    ({ receiver, values }) => (receiver.items ? either([receiver, ...values]) : concatenate([receiver, ...values])),
  ],
  [/^join$/, joined],
  [/^(?:push|unshift)$/, pushed],
  [/^(?:get|getAll)$/, lookedUp],
  [/^(?:toFixed|getTime|toISOString|indexOf)$/, () => HARMLESS],
  [
    /^(?:parse|parseAsync|validateSync|validateAsync|cast)$/,
    (call) => sanitised(call.values.at(-1) ?? UNKNOWN, VALIDATED),
  ],
  [/^safeParse(?:Async)?$/, (call) => objectOf(new Map([['data', sanitised(first(call), VALIDATED)]]))],
  [
    /^(?:auth|getServerSession|getSession|currentUser|getCurrentUser|requireUser)$/,
    ({ node }, frame) => frame.handler && source('session', { node, frame }),
  ],
];

const modelByName = lookUpIn(BY_NAME);
const modelByMethod = lookUpIn(BY_METHOD);

/** A method of a request, such as `req.json()` or `c.req.query('id')`, or of a response, which gives the response. */
function roleResult(call: Invocation, callee: Value, frame: Frame): Value {
  if (callee.role) return callee;
  if (call.receiver.role?.kind === 'response') return call.receiver;
  const isKeyed = call.values[0] !== undefined && isConstant(call.values[0]) && keyOf(call.node.callee) !== 'text';
  return isKeyed ? (lookedUp({ ...call, receiver: callee }, frame) ?? UNKNOWN) : callee;
}

/** The result of a call that is not followed. A function that nothing is known of gives no taint back. */
export function modelledResult(call: Invocation, callee: Value, frame: Frame): Value {
  if (call.receiver.role) return roleResult(call, callee, frame);
  const model = modelByName(call.name) ?? modelByMethod(call.method);
  const known = model?.(call, frame);
  if (known) return known;
  const isSchema = /^(?:zod|yup|joi|valibot)\b/.test(call.name);
  const result = outsider(callee.name && `${callee.name}()`);
  return isSchema ? withTruth(result, true) : result;
}
