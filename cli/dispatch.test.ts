import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Cli } from '#testing/cli.ts';
import { temporaryFolder } from '#testing/temporary.ts';

const CONTEXT = {
  diff_path: 'change.diff',
  findings_output_path: 'out/findings.json',
  state_path: 'state.json',
  run_id: 'run-1',
  root: '.',
};
const STATE = { run: 'run-1', phases: [{ name: 'scan', status: 'pending' }, { name: 'later' }] };
const HEADER = '--- a/src/a.js\n+++ b/src/a.js\n';
const DIFF = `${HEADER}@@ -3,2 +3,3 @@\n   await open();\n+  await save(order);\n   close();\n`;
const ZERO = 'Findings file written with zero issues.';

async function dispatch(files: Record<string, string | Buffer>) {
  const folder = temporaryFolder();
  const all = { 'context.json': JSON.stringify(CONTEXT), 'state.json': JSON.stringify(STATE), ...files };
  for (const [path, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const { status, stdout } = await new Cli(folder).call(['dispatch', 'context.json']);
  const text = (path: string) => readFileSync(join(folder, path), 'utf8');
  return { folder, text, json: (path: string) => JSON.parse(text(path)), answer: `${status} ${stdout.trimEnd()}` };
}

function asPowerShellSaves(text: string): Buffer {
  return Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
}

test.each([String, asPowerShellSaves])(
  'from the diff alone it reports added lines, and keeps the state (%#)',
  async (save) => {
    const { answer, json, folder } = await dispatch({
      'change.diff': save(DIFF),
      'context.json': save(JSON.stringify(CONTEXT)),
      'state.json': save(JSON.stringify(STATE)),
    });
    expect(answer).toBe('0 DONE');
    const description = expect.stringMatching(/^Suspected: `await save\(order\)`/);
    expect(json('out/findings.json')).toEqual({
      diff_path: 'change.diff',
      issue_count: 1,
      issues: [{ category: 'error_handling', severity: 'medium', location: 'src/a.js:4', description }],
    });
    expect(json('state.json')).toEqual({
      run: 'run-1',
      phases: [{ name: 'scan', status: 'completed', outputs: ['out/findings.json'] }, { name: 'later' }],
    });
    expect(readdirSync(join(folder, 'out'))).toEqual(['findings.json']);
  },
);

test.each(['', '  await save(order);\n'])('a `try` that only the file in root shows is seen (%#)', async (added) => {
  const source = `export async function run() {\n  try {\n  await open();\n${added}  close();\n  } catch (error) { fail(error); }\n}\n`;
  const { answer } = await dispatch({ 'change.diff': DIFF, 'src/a.js': source });
  expect(answer).toBe(`0 DONE_WITH_CONCERNS: No issue was found in change.diff. ${ZERO}`);
});

test.each([
  ['', 'is empty'],
  ['diff --git a/a.js b/a.js\nold mode 100644\nnew mode 100755\n', 'contains no changed lines'],
  [HEADER, 'contains no changed lines'],
  [`${HEADER}@@ -1 +1 @@\n run();\n`, 'contains no changed lines'],
])('the diff %j %s', async (diff, cause) => {
  const { answer, json } = await dispatch({ 'change.diff': diff });
  expect(answer).toBe(`0 DONE_WITH_CONCERNS: Diff file at change.diff ${cause}. ${ZERO}`);
  expect(json('out/findings.json')).toEqual({ diff_path: 'change.diff', issue_count: 0, issues: [] });
  expect(json('state.json').phases[0].status).toBe('completed_with_concerns');
});

test.each([
  [{}, 'Diff file not found at change.diff. Provide a valid path and re-run.'],
  [{ 'context.json': '{' }, 'Context file at context.json is not valid JSON. Fix it and re-run.'],
  [{ 'context.json': '{}' }, 'Context file at context.json needs a path as diff_path. Add it and re-run.'],
  [{ 'change.diff': DIFF, 'state.json': '[]' }, 'State file at state.json must hold a JSON object. Fix it and re-run.'],
])('bad input needs context, and nothing is written (%#)', async (files, message) => {
  const { answer, folder } = await dispatch(files);
  expect(answer).toBe(`3 NEEDS_CONTEXT: ${message}`);
  expect(existsSync(join(folder, 'out'))).toBe(false);
});

test('a findings file that cannot be written blocks, and leaves the state alone', async () => {
  const { answer, json } = await dispatch({ 'change.diff': DIFF, out: 'a file in the way' });
  expect(answer).toMatch(/^2 BLOCKED: Findings file could not be written to out\/findings\.json: E[A-Z]+/);
  expect(json('state.json')).toEqual(STATE);
});

test('each rule lands in its category', async () => {
  const lines = [
    'export function data() {}',
    'readFile(path, (err, text) => use(text));',
    'use(rows.find((row) => row.isOpen).id);',
    'fetch(url).then(use);',
  ];
  const diff = `--- /dev/null\n+++ b/a.js\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
  const { json } = await dispatch({ 'change.diff': diff });
  expect(json('out/findings.json').issues).toMatchObject([
    { category: 'naming', severity: 'low', location: 'a.js:1' },
    { category: 'error_handling', severity: 'medium', location: 'a.js:2' },
    { category: 'null_check', severity: 'high', location: 'a.js:3' },
    { category: 'error_handling', severity: 'medium', location: 'a.js:4' },
  ]);
});
