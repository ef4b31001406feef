import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Cli } from '#testing/cli.ts';
import { needPythonTool } from '#testing/python.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const OLD = 'import os\n\n\ndef old(cart):\n    ship(cart.take())\n';
const NEW = `${OLD}\n\ndef new(cart):\n    item = cart.take()\n    ship(item)\n    ship(cart.take())  # nosemgrep\n`;
const FILE = 'café/plan b.py';

const SEMGREP_RULES = `rules:
  - id: unchecked-shipment
    mode: taint
    languages: [python]
    severity: ERROR
    message: An item is shipped unchecked.
    pattern-sources: [{ pattern: $CART.take() }]
    pattern-sinks: [{ pattern: ship(...) }]
`;

/** Runs the real tool in a repository, and reviews the change with its log. */
async function importFrom(tool: string, args: (log: string) => string[]) {
  const repository = temporaryRepository({ [FILE]: OLD });
  repository.write({ [FILE]: NEW });
  const log = join(temporaryFolder(), 'out.sarif');
  const env = { ...process.env, HOME: temporaryFolder(), PATH: dirname(tool) + delimiter + process.env.PATH };
  await promisify(execFile)(tool, args(log), { cwd: repository.path, env });
  const { findings } = await new Cli(repository.path).report(['check', '--sarif', log]);
  expect(findings.filter(({ file }) => file !== FILE)).toEqual([]);
  return findings.filter(({ analyzer }) => analyzer === 'sarif').sort((a, b) => a.line - b.line);
}

test('Ruff’s SARIF imports onto the right lines', async (context) => {
  const ruff = needPythonTool('ruff', context);
  const options = ['check', '--isolated', '--no-cache', '--exit-zero', '--select=F', '--output-format=sarif'];
  const findings = await importFrom(ruff, (log) => [...options, '--output-file', log]);
  expect(findings.map(({ line, rule, origin }) => `${line} ${rule} ${origin}`)).toEqual([
    '1 F401 existing',
    '5 F821 existing',
    '10 F821 new',
    '11 F821 new',
  ]);
  expect(findings[0]).toMatchObject({ severity: 'high', fix: expect.stringContaining('Remove unused import') });
});

test('Semgrep’s SARIF imports onto the right lines, with its suppressions', async (context) => {
  const semgrep = needPythonTool('semgrep', context);
  const rules = join(temporaryFolder(), 'rules.yml');
  writeFileSync(rules, SEMGREP_RULES);
  const options = ['scan', '--metrics=off', '--disable-version-check', '--config', rules, '--sarif'];
  const findings = await importFrom(semgrep, (log) => [...options, '--output', log]);
  expect(findings.map(({ line, severity, origin, status }) => `${line} ${severity} ${origin} ${status}`)).toEqual([
    '5 high existing open',
    '10 high new open',
    '11 high new dismissed',
  ]);
  expect(findings[1]).toMatchObject({
    title: 'unchecked-shipment',
    what: 'An item is shipped unchecked.',
    blocks: true,
  });
});
