import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Attributes, checkAttributes } from '../git/check-attr.ts';
import type { Repository } from '../git/repository.ts';
import { isInside } from './paths.ts';
import { withScratch } from './scratch.ts';
import type { Tree } from './snapshot.ts';

/**
 * Whether `linguist-` attributes call a path generated. They are policy, so they come from that tree and not from
 * the work tree. Git before 2.40 reads attributes from no other tree, so it is shown copies.
 */
export async function readLinguist(
  repository: Repository,
  policy: Tree,
  paths: string[],
): Promise<Map<string, boolean>> {
  const safePaths = paths.filter(isInside);
  const [local, ...texts] = await Promise.all([
    readFile(join(repository.commonDir, 'info', 'attributes'), 'utf8').catch(() => ''),
    ...attributeFiles(safePaths).map(async (path): Promise<[string, string]> => [
      path,
      (await policy.read(path)) ?? '',
    ]),
  ]);
  const files = texts.filter(([, text]) => text !== '');
  if (![local, ...files.flat()].some((text) => /linguist-(?:generated|vendored)/.test(text))) return new Map();
  const rawPaths = safePaths.map((path) => Buffer.from(path).toString('latin1'));
  const attributes = await withScratch(files, (root) =>
    checkAttributes({ root, gitDir: repository.gitDir, indexFile: join(root, '.git', 'no-index') }, rawPaths),
  );
  return new Map(
    [...attributes].flatMap(([path, values]) => {
      const verdict = isGenerated(values);
      return verdict === null ? [] : [[path, verdict]];
    }),
  );
}

function attributeFiles(paths: string[]): string[] {
  const folders = paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)));
  return [...new Set(['', ...folders])].map((folder) => `${folder}.gitattributes`);
}

function isGenerated(attributes: Attributes): boolean | null {
  const values = [attributes['linguist-generated'], attributes['linguist-vendored']].filter(Boolean);
  return values.length === 0 ? null : values.some((value) => value !== 'unset' && value !== 'false');
}
