import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { BUILT_CLI } from '#testing/cli.ts';
import { temporaryFolder } from '#testing/temporary.ts';
import { BYTECODE_SUFFIX } from './chunks.js';

const DIST = dirname(BUILT_CLI);
const LOADER = JSON.stringify(pathToFileURL(join(import.meta.dirname, 'chunks.js')).href);

/** A process of its own, because V8 refuses bytecode under the test runner's flags. */
function printedBy(code: string): string {
  const program = `import { compileChunk, runBundle } from ${LOADER}; ${code}`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' });
  return (stdout + stderr).trim();
}

test('V8 takes the bytecode that the build saved', () => {
  const entry = JSON.stringify(join(DIST, 'gatehouse.cjs'));
  expect(printedBy(`console.log(compileChunk(${entry}).cachedDataRejected)`)).toBe('false');
});

test('a chunk runs from its text where the bytecode is foreign or missing', () => {
  const folder = temporaryFolder();
  writeFileSync(
    join(folder, 'main.cjs'),
    `console.log(require('./part.cjs').word, require('node:path').basename('a/b'))`,
  );
  writeFileSync(join(folder, `main.cjs${BYTECODE_SUFFIX}`), 'of another version '.repeat(10));
  writeFileSync(join(folder, 'part.cjs'), `exports.word = 'runs';`);
  expect(printedBy(`runBundle(${JSON.stringify(join(folder, 'main.cjs'))})`)).toBe('runs b');
});

test('no chunk is left with an import that bytecode cannot make', () => {
  const chunks = readdirSync(DIST).filter((name) => name.endsWith('.cjs'));
  expect(chunks.length).toBeGreaterThan(10);
  expect(chunks.filter((name) => /[\s(]import\(["\w]/.test(readFileSync(join(DIST, name), 'utf8')))).toEqual([]);
});
