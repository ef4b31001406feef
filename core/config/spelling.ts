import { isFields } from '../model/fields.ts';
import type { JsonSchema } from './schema.ts';

const SWITCHES: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

/** `functionLength`, `Function_Length` and `function-length` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_ ]/g, '');
}

function asSchema(part: unknown): JsonSchema {
  return typeof part === 'object' && part !== null ? (part as JsonSchema) : {};
}

function respellScalar(value: unknown, schema: JsonSchema): unknown {
  const word = String(value).trim().toLowerCase();
  if (schema.type === 'boolean') return SWITCHES[word] ?? value;
  if (schema.type === 'integer') return /^\d+$/.test(word) ? Number(word) : value;
  const isChosen = (choice: unknown): boolean =>
    choice === word || (word in SWITCHES && SWITCHES[String(choice)] === SWITCHES[word]);
  return schema.enum?.find(isChosen) ?? value;
}

function respellMapping(mapping: Record<string, unknown>, schema: JsonSchema): Record<string, unknown> {
  const properties = schema.properties ?? {};
  // A heading with nothing under it, as when its lines are commented out, sets nothing.
  const entries = Object.entries(mapping).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([key, value]) => {
      const name = Object.keys(properties).find((known) => plainName(known) === plainName(key)) ?? key;
      return [name, respell(value, asSchema(properties[name] ?? schema.additionalProperties))];
    }),
  );
}

/** Rewrites the spellings that people use for a setting into the one that the schema has. */
export function respell(value: unknown, schema: JsonSchema): unknown {
  if (schema.anyOf) {
    const choice = schema.anyOf.find((option) => (option.type === 'object') === isFields(value));
    return respell(value, asSchema(choice));
  }
  if (schema.type === 'array') return [value].flat().map((item) => respell(item, asSchema(schema.items)));
  if (Array.isArray(value)) return value;
  return isFields(value) ? respellMapping(value, schema) : respellScalar(value, schema);
}
