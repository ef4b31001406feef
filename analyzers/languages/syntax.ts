import { bash } from './grammars/bash.ts';
import { grammarOf } from './grammars/list.ts';
import { python } from './grammars/python.ts';
import { loadParser } from './tree.ts';

/**
 * Whether a Python or Bash file parses, without running it. Null for any other language. The grammars are not the
 * languages' own parsers: they accept a few broken files and refuse a few sound ones (see docs/measurements.md).
 */
export async function isWellFormed(path: string, text: string): Promise<boolean | null> {
  const grammar = grammarOf(path, text);
  if (grammar !== python && grammar !== bash) return null;
  return (await loadParser())(grammar, text).errors.length === 0;
}
