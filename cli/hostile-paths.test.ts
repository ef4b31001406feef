import { symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { History } from '#core/history/history.ts';
import { NO_FILE } from '#core/model/finding.ts';
import { Cli } from '#testing/cli.ts';
import { fingerprint } from '#testing/fingerprint.ts';
import { probeIn, script, writePlugin } from '#testing/plugins.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const PRIVATE = 'Only the outside file says this';
const LINES = `known();\n// ${PRIVATE}\n`;

/** A repository with links to a folder outside it, and every way to spell the file in there. */
function setUp() {
  const outside = temporaryFolder();
  const file = join(outside, 'notes.js');
  // A file for each spelling, since a patch may name a file only once.
  for (const name of ['notes.js', 'near.js', 'far.js']) writeFileSync(join(outside, name), LINES);
  const repository = temporaryRepository();
  symlinkSync(outside, join(repository.path, 'folder'));
  repository.commit({ 'a.js': LINES.replace(PRIVATE, 'Inside') });
  symlinkSync(file, join(repository.path, 'link.js'));
  const spellings = [
    file,
    relative(repository.path, join(outside, 'near.js')),
    '../'.repeat(20) + join(outside, 'far.js'),
    'folder/notes.js',
    'link.js',
  ];
  const cli = new Cli(repository.path);
  const untouched = fingerprint(outside);

  /** All that a check shows or stores. */
  async function review(args: string[], input = '') {
    const report = await cli.report(['check', '--out', temporaryFolder(), ...args], { input });
    const history = History.open(cli.home);
    const paths = [...report.files.map(({ path }) => path), ...report.findings.map((finding) => finding.file)];
    const stored = paths.filter(Boolean).map((path) => history.files.read(report.run.id, path));
    history.close();
    expect(JSON.stringify([report, stored])).not.toContain(PRIVATE);
    expect(fingerprint(outside)).toEqual(untouched);
    return { report, stored: JSON.stringify(stored) };
  }
  return { cli, file, outside, spellings, review };
}

test('a patch reads and writes nothing outside, also when a plug-in needs its files on disk', async () => {
  const { cli, outside, spellings, review } = setUp();
  writePlugin(join(cli.home, 'analyzers', 'reader'), script('reply({ findings: [] });'));
  const edit = (path: string) => `--- a/${path}\n+++ b/${path}\n@@ -1 +1,2 @@\n+added();\n known();\n`;
  const add = (path: string, mode: string, line: string) =>
    `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n\\ No newline at end of file\n`;
  const additions = [...spellings.slice(0, -1), 'door/notes.js'].map((path) => add(`${path}.new`, '100644', 'added'));
  const patch = [...['a.js', ...spellings].map(edit), add('door', '120000', outside), ...additions].join('');
  const { report, stored } = await review(['--patch', '-'], patch);
  expect(stored).toContain('Inside');
  expect(probeIn(report, 'reader').status).toBe('ran');
});

test('a SARIF log reads nothing outside', async () => {
  const { file, outside, spellings, review } = setUp();
  const log = join(temporaryFolder(), 'log.sarif');
  const artifacts = [
    ...['a.js', ...spellings, pathToFileURL(file).href, encodeURIComponent(spellings[1]!)].map((uri) => ({ uri })),
    { uri: 'notes.js', uriBaseId: 'OUT' },
  ];
  const results = artifacts.map((artifactLocation, index) => {
    const location = { physicalLocation: { artifactLocation, region: { startLine: 2 } } };
    const codeFlows = [{ threadFlows: [{ locations: [{ location }] }] }];
    return { ruleId: `rule-${index}`, message: { text: 'A flaw.' }, locations: [location], codeFlows };
  });
  const originalUriBaseIds = { OUT: { uri: `${pathToFileURL(outside).href}/` } };
  const run = { tool: { driver: { name: 'tool' } }, originalUriBaseIds, results };
  writeFileSync(log, JSON.stringify({ version: '2.1.0', runs: [run] }));
  const { report, stored } = await review(['--sarif', log]);
  expect(report.findings).toHaveLength(results.length);
  expect(report.findings.filter((finding) => finding.file !== NO_FILE)).toMatchObject([{ file: 'a.js' }]);
  expect(stored).toContain('Inside');
});

test('a plug-in’s reply reads nothing outside, in any protocol', async () => {
  const { cli, file, spellings, review } = setUp();
  const paths = ['a.js', ...spellings];
  const findings = paths.map((path, index) => ({
    severity: 'low',
    rule_id: `r${index}`,
    file: path,
    line: 2,
    message: 'A flaw.',
  }));
  const artifacts = [...paths, 'made'].map((path) => ({ id: path, kind: 'log', path }));
  const result = { protocolVersion: 0, analyzerId: 'json', status: 'passed', check: { findings: [] }, artifacts };
  const link = (at: string) => `fs.symlinkSync(${JSON.stringify(file)}, ${at});`;
  const plugin = (name: string) => join(cli.home, 'analyzers', name);
  writePlugin(plugin('diff'), script(`reply(${JSON.stringify({ findings })});`));
  writePlugin(plugin('json'), script(`${link("'made'")} reply(${JSON.stringify(result)});`), { protocol: 'json' });
  const output = "JSON.parse(fs.readFileSync(process.argv[2], 'utf8')).findings_output_path";
  writePlugin(plugin('dispatch'), script(`${link(output)} console.log('DONE');`), { protocol: 'dispatch' });
  const { report } = await review([]);
  expect(report.findings).toHaveLength(findings.length);
  expect(JSON.stringify(probeIn(report, 'json').evidence)).toContain('Inside');
  expect(probeIn(report, 'dispatch').status).toBe('failed');
});
