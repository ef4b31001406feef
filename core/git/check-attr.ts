import { decodeByteString } from '../text/decode.ts';
import { git, type GitPlace, splitFields } from './run.ts';

/** A value is `set`, `unset` or the assigned text. An unspecified attribute is absent. */
export type Attributes = Partial<Record<string, string>>;

/** By path. `rawPaths` hold one byte per character. */
export async function checkAttributes(place: GitPlace, rawPaths: string[]): Promise<Map<string, Attributes>> {
  const byPath = new Map<string, Attributes>();
  if (rawPaths.length === 0) return byPath;
  const input = Buffer.from(`${rawPaths.join('\0')}\0`, 'latin1');
  const fields = splitFields(await git(place, ['check-attr', '--all', '-z', '--stdin'], { input }));
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', name = '', value] = fields.slice(at, at + 3).map(decodeByteString);
    byPath.set(path, { ...byPath.get(path), [name]: value });
  }
  return byPath;
}
