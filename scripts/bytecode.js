import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { rolldown } from 'rolldown';
import { BYTECODE_SUFFIX, compileChunk, IMPORT_PACKAGE } from '../cli/launch/chunks.js';

const DIGEST_PLACE = '<the digest of the build>';

/**
 * Every function is compiled now, and none when it is first called. V8 takes only bytecode that was saved under the
 * flags that it runs with.
 * @param {string} file
 * @returns {void}
 */
function saveBytecode(file) {
  setFlagsFromString('--no-lazy');
  const script = compileChunk(file);
  setFlagsFromString('--lazy');
  writeFileSync(file + BYTECODE_SUFFIX, script.createCachedData());
}

/**
 * Bundles for `cli/launch`, and gives the cache the digest by which it tells this build's results from another's.
 * @param {import('rolldown').InputOptions} options
 * @param {string} folder
 * @returns {Promise<void>}
 */
export async function buildWithBytecode(options, folder) {
  const define = { GATEHOUSE_BUILD: `'${DIGEST_PLACE}'`, 'import.meta.resolve': 'undefined' };
  const bundle = await rolldown({ ...options, transform: { define } });
  const { output } = await bundle.write({
    dir: folder,
    format: 'cjs',
    strict: true,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    comments: { legal: true, jsdoc: false, annotation: false },
  });
  await bundle.close();
  const chunks = output.filter((chunk) => chunk.type === 'chunk');
  const digest = chunks.reduce((hash, { code }) => hash.update(code), createHash('sha256')).digest('hex');
  for (const { fileName, code, dynamicImports } of chunks) {
    const file = join(folder, fileName);
    const importing = dynamicImports.reduce(
      (text, id) => text.replaceAll(`import("${id}")`, `${IMPORT_PACKAGE}("${id}")`),
      code,
    );
    writeFileSync(file, importing.replace(DIGEST_PLACE, digest));
    saveBytecode(file);
  }
}
