import { argumentsOf, CALLS, lastName, MEMBERS, objectOf, stringOf } from '../code/expressions.ts';
import type { Source } from '../code/source.ts';
import type { Write } from '../code/writes.ts';
import { decoratorsOf } from '../grammars/python.ts';
import type { SyntaxNode } from '../node.ts';

export type InputKind = 'request data' | 'user input';

/** Every file with a source matches. */
export const SOURCE_SIGN =
  /\b(?:request|input\(|argv|flask|fastapi|http\.Request|(?:gin|echo)\.Context|os\.Args)|@\w+\.(?:route|get|post|put|patch|delete)\(/;

const USER_INPUT = /^(?:input\(\)|sys\.(?:argv|stdin)|os\.Args|flag\.Args?\(\))$/;
const REQUEST_DATA = [
  /^(?:flask\.|quart\.)?request\.(?:args|form|values|json|get_json|data|get_data|cookies|headers|files|view_args|query_string|referrer)$/,
  /^http\.Request\(\)\.(?:(?:Post)?Form(?:Value)?|URL\.(?:Query|RawQuery|Path)|Header|PathValue|Cookie|Body|Referer|UserAgent)$/,
  /^(?:gin|echo)\.Context\(\)\.(?:(?:Default)?(?:Query|PostForm)|(?:Query)?Param|FormValue|GetHeader)$/,
  /^(?:mux\.Vars|chi\.URLParam)\(\)$/,
];
/** An HTTP client's request has a body and headers too, so those count only where a web framework is imported. */
const SERVER_PART = /^(?:GET|POST|META|COOKIES|FILES|query_params|path_params)$/;
const SHARED_PART = /^(?:body|headers|data|json|form|cookies)$/;
const WEB_FRAMEWORK = /^from (?:django|rest_framework|fastapi|starlette)\b/m;

const ROUTE = /^(?:route|api_route|get|post|put|patch|delete|websocket)$/;
const TEXT_TYPE = /^(?:(?:typing\.)?(?:Annotated|Optional|Union|[Ll]ist)\[)*(?:str|dict)\b/;
const INJECTED_OR_CHECKED = /\b(?:Depends|Security)\(|\b(?:pattern|regex)\s*=/;

export function inputAt(node: SyntaxNode, source: Source): InputKind | null {
  if (!node.is(...MEMBERS, ...CALLS, 'identifier')) return null;
  const name = source.nameOf(node);
  const isVariable = node.is('identifier') && source.writesOf(node)[0]?.kind !== 'import';
  if (isVariable) return null;
  if (USER_INPUT.test(name)) return 'user input';
  return REQUEST_DATA.some((pattern) => pattern.test(name)) || isHandedRequest(node, source) ? 'request data' : null;
}

function isHandedRequest(node: SyntaxNode, source: Source): boolean {
  const [owner, part] = [objectOf(node), lastName(node)];
  if (!owner || !/^(?:self\.)?req(?:uest)?$/.test(owner.text)) return false;
  if (owner.is('identifier') && source.reaching(owner).some(({ kind }) => kind !== 'parameter')) return false;
  return SERVER_PART.test(part) || (SHARED_PART.test(part) && WEB_FRAMEWORK.test(source.tree.text));
}

function routesAround(parameter: SyntaxNode): string[] {
  const handler = parameter.parent?.parent;
  return (handler ? decoratorsOf(handler) : [])
    .flatMap(({ children }) => children.filter((call) => ROUTE.test(lastName(call))))
    .flatMap((call) => stringOf(argumentsOf(call)[0]) ?? [])
    .filter((path) => /^(?:\/|$)/.test(path));
}

/** Whether each of its Flask routes lets only a number or a UUID into this parameter. */
export function isRouteConverted({ at, name }: Write): boolean {
  const paths = routesAround(at);
  const converts = (path: string): boolean =>
    ['int', 'float', 'uuid'].some((kind) => path.includes(`<${kind}:${name}>`));
  return paths.length > 0 && paths.every(converts);
}

/** Whether Flask or FastAPI fills this parameter with the caller's text. */
export function isRouteText({ at, name, type }: Write, source: Source): boolean {
  const paths = routesAround(at);
  if (paths.some((path) => ['', 'string:', 'path:'].some((kind) => path.includes(`<${kind}${name}>`)))) return true;
  if (paths.length === 0 || !/\bfastapi\b/.test(source.tree.text) || INJECTED_OR_CHECKED.test(at.text)) return false;
  return type ? TEXT_TYPE.test(type.text) : !/^(?:self|request)$/.test(name);
}
