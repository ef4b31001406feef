import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '#core/model/errors.ts';
import { decodeText } from '#core/text/decode.ts';

const text = z.string({ error: 'must be text' });
const path = z.string({ error: 'must be a path' }).regex(/^[^\0]+$/, { error: 'must be a path' });
const NOT_A_LINE = { error: 'must be a whole number of 1 or more' };

const candidate = z.object(
  {
    id: z.union([z.string(), z.number()], { error: 'must be text or a number' }).transform(String),
    file_path: path,
    line_number: z
      .union([z.int(), z.string().regex(/^\d+$/, NOT_A_LINE).transform(Number)], NOT_A_LINE)
      .pipe(z.int().min(1, NOT_A_LINE)),
    redacted: text.nullish(),
    rule_name: text.nullish(),
    rule_id: text.min(1, { error: 'must be text' }),
  },
  { error: 'must be an object' },
);

const schema = z.object(
  {
    repo_path: path,
    scan_dir: path,
    cache_dir: text.nullish(),
    skill_dir: text.nullish(),
    candidate: candidate.nullish(),
    candidates: z.array(candidate, { error: 'must be a list' }).nullish(),
  },
  { error: 'must be an object' },
);

/** What another scanner reported. */
export type Reported = z.output<typeof candidate>;

export interface JudgeContext {
  repositoryFolder: string;
  scanFolder: string;
  cacheFolder: string | null;
  skillFolder: string | null;
  candidates: Reported[];
  isList: boolean;
}

function parseJson(bytes: Uint8Array, name: string): unknown {
  try {
    return JSON.parse(decodeText(bytes) ?? '');
  } catch {
    // The parser's message quotes the text, which may hold a value.
    throw new InputError(`${name} is not valid JSON. It must be an object with repo_path, scan_dir and candidate.`);
  }
}

export function parseContext(bytes: Uint8Array, name: string): JudgeContext {
  const { data, error } = schema.safeParse(parseJson(bytes, name));
  if (!data) {
    const problems = error.issues.map((issue) => `${z.core.toDotPath(issue.path) || 'it'} ${issue.message}`);
    throw new InputError(`${name} is not a usable context: ${problems.slice(0, 5).join('; ')}.`);
  }
  if (!data.candidate && !data.candidates) {
    throw new InputError(`${name} names nothing to judge. Add candidate, or the list candidates.`);
  }
  return {
    repositoryFolder: resolve(data.repo_path),
    scanFolder: resolve(data.scan_dir),
    cacheFolder: data.cache_dir ? resolve(data.cache_dir) : null,
    skillFolder: data.skill_dir ? resolve(data.skill_dir) : null,
    candidates: [data.candidate ?? [], data.candidates ?? []].flat(),
    isList: Boolean(data.candidates),
  };
}
