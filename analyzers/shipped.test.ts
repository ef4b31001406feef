import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Report } from '#core/model/run.ts';
import { manifestSchema } from '#core/plugins/settings.ts';
import { Cli } from '#testing/cli.ts';
import { probeIn } from '#testing/plugins.ts';
import { needPythonTool } from '#testing/python.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const SOURCES = ['python-ast.py', 'semgrep', 'touched_files.py'].map((name) => join('analyzers', name));

function replied(report: Report, id: string): string[] {
  const { reply, reason } = probeIn(report, id);
  if (!reply || !('findings' in reply)) throw new Error(`${id} gave no findings: ${reason}`);
  return reply.findings
    .map(({ file, line, rule_id, severity, kind }) => `${file}:${line} ${rule_id} ${severity} ${kind}`)
    .sort();
}

/** A PATH with git and these programs alone. */
function pathWith(programs: Record<string, string>): string {
  const folder = join(temporaryFolder(), 'bin');
  mkdirSync(folder);
  const git = spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim();
  for (const [name, target] of Object.entries({ git, ...programs })) symlinkSync(target, join(folder, name));
  return folder;
}

test.for([
  ['ruff', 'check'],
  ['ruff', 'format', '--check'],
  ['mypy', '--strict', '--cache-dir=.cache/mypy'],
])('the Python sources pass %s %s', { timeout: 180_000 }, ([tool = '', ...args], context) => {
  const { status, stdout, stderr } = spawnSync(needPythonTool(tool, context), [...args, ...SOURCES], {
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
});

test.each(['python-ast', 'semgrep'])('the manifest of %s is valid', (name) => {
  const manifest: unknown = JSON.parse(readFileSync(join(import.meta.dirname, `${name}.analyzer.json`), 'utf8'));
  expect(manifestSchema.safeParse(manifest).error).toBeUndefined();
});

const CALLS = `import builtins, subprocess as sp
from pickle import loads as thaw
from json import loads

class Net:
    def eval(self, s):
        net.eval()
        eval(s)
        builtins.exec(s)

def shadowed(eval, s):
    eval(s), loads(s), thaw(s)
    sp.run(s, shell=False)
    sp.run(
        s, shell=True)
`;

const branching = (name: string, complexity: number) =>
  `def ${name}(\n    x,\n):\n${'    if x:\n        x += 1\n'.repeat(complexity - 1)}`;

test('python-ast follows aliases and scopes, however the file is saved', async (context) => {
  const env = { PATH: dirname(needPythonTool('python3', context)) + delimiter + process.env.PATH };
  const repository = temporaryRepository({
    'old.py': 'def run(s):\n    eval(s)\n\nx = 1\n',
    'cut.py': 'x = [\n    1,\n]\n',
  });
  const saved = {
    'calls.py': CALLS,
    'plan b/se"ñal.py': `\uFEFF${CALLS.replaceAll('\n', '\r\n')}`,
    'wide.py': Buffer.from(`\uFEFF${CALLS}`, 'utf16le'),
  };
  repository.write({
    ...saved,
    'old.py': 'def run(s):\n    eval(s)\n\nx = 2\n',
    'cut.py': 'x = [\n    1,\n',
    'nine.py': branching('nine', 9),
    'ten.py': branching('ten', 10),
    'twenty.py': branching('twenty', 20),
    'newer.py': 'def first[T](items: list[T]) -> T:\n    return items[0]\n',
  });
  const report = await new Cli(repository.path).report(['check'], { env });
  const expected = Object.keys(saved).flatMap((file) => [
    `${file}:8 python-ast/eval-usage critical security`,
    `${file}:9 python-ast/exec-usage critical security`,
    `${file}:12 python-ast/pickle-load high security`,
    `${file}:14 python-ast/subprocess-shell-true high security`,
  ]);
  expected.push(
    'cut.py:1 python-ast/syntax-error high bug',
    'old.py:2 python-ast/eval-usage critical security',
    'ten.py:1 python-ast/high-cyclomatic medium debt',
    'twenty.py:1 python-ast/high-cyclomatic high debt',
  );
  expect(replied(report, 'python-ast').filter((line) => !line.startsWith('newer.py'))).toEqual(expected.sort());

  const inFile = (path: string) => report.findings.filter(({ file }) => file === path);
  expect(inFile('old.py')).toMatchObject([{ origin: 'existing', symbol: 'run', blocks: false }]);
  expect(inFile('cut.py')).toMatchObject([{ origin: 'new', blocks: true }]);
  expect(inFile('newer.py').filter(({ blocks }) => blocks)).toEqual([]);
  expect(inFile('twenty.py')).toMatchObject([
    { rule: 'structure/complexity', alsoReportedAs: ['python-ast/high-cyclomatic'] },
  ]);
});

test('without Python or Semgrep, their analyzers are skipped', async (context) => {
  const repository = temporaryRepository({ '.semgrep.yml': 'rules: []\n' });
  repository.write({ 'a.py': 'x = 1\n' });
  const cli = new Cli(repository.path);
  const bare = await cli.report(['check'], { env: { PATH: pathWith({}) } });
  expect(probeIn(bare, 'python-ast')).toMatchObject({
    status: 'skipped',
    reason: expect.stringContaining('Install Python'),
  });

  const PATH = pathWith({ python3: needPythonTool('python3', context) });
  expect(probeIn(await cli.report(['check'], { env: { PATH } }), 'semgrep').reply).toEqual({
    name: 'semgrep',
    skipped: 'semgrep not installed',
  });
  repository.write({ '.semgrep.yml': null });
  expect((await cli.report(['check'], { env: { PATH } })).probes.map(({ id }) => id)).not.toContain('semgrep');
});

const rule = (id: string, severity: string, metadata: object) => ({
  id,
  severity,
  metadata,
  message: `No ${id}.`,
  languages: ['python'],
  pattern: `${id}(...)`,
});

test('the real Semgrep runs the base’s rules on the touched files', { timeout: 300_000 }, async (context) => {
  const env = {
    PATH: dirname(needPythonTool('semgrep', context)) + delimiter + process.env.PATH,
    HOME: temporaryFolder(),
    OCCAM_SEMGREP_TIMEOUT: '140',
  };
  const rules = [
    rule('wipe', 'ERROR', { category: 'security' }),
    rule('guess', 'WARNING', { category: 'correctness' }),
    rule('crawl', 'INFO', { category: 'performance', impact: 'LOW' }),
    rule('hack', 'INFO', { category: 'best-practice' }),
  ];
  const repository = temporaryRepository({
    '.semgrep/own.yml': JSON.stringify({ rules }),
    'untouched.py': 'wipe()\n',
    'app.py': 'hack()\n',
  });
  repository.commit({
    '.semgrep/own.yml': 'rules: [{ id: broken }]\n',
    'app.py': 'hack()\nwipe(1)\nguess(2)\n',
    '-odd name.py': 'crawl()\n',
  });
  const cli = new Cli(repository.path);
  const report = await cli.report(['check', '--commit', 'HEAD'], { env });
  expect(replied(report, 'semgrep')).toEqual([
    '-odd name.py:1 crawl medium perf',
    'app.py:1 hack low debt',
    'app.py:2 wipe critical security',
    'app.py:3 guess high bug',
  ]);
  expect(report.findings.find(({ rule: id }) => id === 'hack')!.origin).toBe('existing');

  repository.write({ 'app.py': 'wipe(3)\n' });
  expect(probeIn(await cli.report(['check'], { env }), 'semgrep').status).toBe('failed');
});
