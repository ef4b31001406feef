import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ScopeInput } from '#core/contract/contract.ts';
import { Cli } from '#testing/cli.ts';
import { fingerprint } from '#testing/fingerprint.ts';
import { connect, startHost } from '#testing/host.ts';
import { writePlugin } from '#testing/plugins.ts';
import type { TestRepository } from '#testing/repository.ts';
import { unambiguous } from '#analyzers/secrets/testing.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const SETTINGS =
  `filter.spy.clean filter.spy.smudge filter.long.process diff.spy.textconv diff.spy.command diff.external
  merge.spy.driver core.fsmonitor core.pager pager.status pager.blame pager.diff core.editor core.sshCommand
  core.alternateRefsCommand gpg.program`.split(/\s+/);
const SHELL_SETTINGS = ['alias.status', 'alias.blame', 'credential.helper', 'submodule.lib.update'];
const SWITCHES = {
  'log.showSignature': 'true',
  'status.submoduleSummary': 'true',
  'diff.submodule': 'diff',
  'diff.ignoreSubmodules': 'none',
  'submodule.recurse': 'true',
  'core.untrackedCache': 'true',
  'gc.auto': '1',
};
const HOOKS = ['post-index-change', 'reference-transaction', 'post-checkout', 'pre-auto-gc'];

/** Has debt to blame and a secret to look up, so that a review reads the log too. */
const version = (number: number) => `// TODO: ${number}\nexport const apiKey = '${unambiguous()}';\n`;

/** Gives HEAD a signature, which git would hand to `gpg.program`. */
function signHead(repository: TestRepository): void {
  const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----';
  const input = repository.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`);
  const id = execFileSync('git', ['hash-object', '-w', '-t', 'commit', '--stdin'], { cwd: repository.path, input });
  repository.git('update-ref', 'HEAD', id.toString().trim());
}

/** Each program that it names leaves a file of its own name in `traces`. */
function trappedRepository() {
  const traces = temporaryFolder();
  const programs = temporaryFolder();
  const spy = (name: string, path = join(programs, name)) =>
    writePlugin(path, `#!/bin/sh\ntouch '${traces}/${name}'\n`);
  const module = (name: string) => `open('${traces}/${name}', 'w')\n`;
  const library = temporaryRepository({ '.gitattributes': '* filter=inner diff=inner\n', 'lib.js': '1' });
  const repository = temporaryRepository({
    '.gitattributes': '*.js diff=spy merge=spy\n*.key filter=spy\n*.dat filter=long\n*.inc filter=included\n',
    ...Object.fromEntries(['a.key', 'a.dat', 'a.inc'].map((name) => [name, '1'])),
    ...Object.fromEntries(['ast', 'json', 'sitecustomize'].map((name) => [`${name}.py`, module(name)])),
    'PROJECT.md': `## Commands\n- lint: \`${spy('lint')}\`\n`,
    '.gatehouse/config.yml': `analyzers:\n  own: { command: '${spy('analyzer')}' }\n`,
    '.gatehouse/regressions.md': `## BUG-1\nDetection: \`${spy('detection')}\`\n`,
    'a.js': version(1),
  });
  repository.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.path, 'lib');
  repository.commit({ 'a.js': version(2), 'a.py': 'print(1)\n' });
  signHead(repository);
  repository.write({ 'a.js': version(3), 'a.key': '2' });
  repository.git('add', '--all');
  const patch = repository.git('diff', '--cached');
  repository.write({ 'a.js': version(4), 'a.key': '3', 'a.dat': '2', 'a.inc': '2', 'lib/lib.js': '2' });

  for (const key of SETTINGS) repository.git('config', key, spy(key));
  for (const key of SHELL_SETTINGS) repository.git('config', key, `!${spy(key)}`);
  for (const [key, value] of Object.entries(SWITCHES)) repository.git('config', key, value);
  for (const key of ['filter.inner.clean', 'diff.inner.textconv', 'core.fsmonitor'])
    repository.git('-C', 'lib', 'config', key, spy('submodule'));
  for (const hook of HOOKS) spy(hook, join(repository.path, '.git', 'hooks', hook));
  writeFileSync(join(programs, 'more'), `[filter "included"]\nclean = ${spy('include')}\n`);
  repository.git('config', 'includeIf.onbranch:main.path', join(programs, 'more'));
  return { repository, traces, patch, spy };
}

test('no command and no call of the window runs what a repository names, or changes a byte of it', async () => {
  const { repository, traces, patch } = trappedRepository();
  const { path } = repository;
  const untouched = fingerprint(path);
  const cli = new Cli(path);
  const { client } = await connect(await startHost(['serve', path, '--no-open'], { GATEHOUSE_HOME: cli.home }));
  const scopes: ScopeInput[] = [
    ...(['head', 'staged', 'working'] as const).map((mode) => ({ mode })),
    { mode: 'range', base: 'HEAD~' },
    { mode: 'commit', commit: 'HEAD' },
    { mode: 'patch', name: 'a.patch', base64: Buffer.from(patch).toString('base64') },
  ];

  await client.repositories.open({ path });
  await (await client.repositories.watch({ path, scope: { mode: 'head' } })).next();
  for (const scope of scopes) {
    let runId = '';
    for await (const event of await client.runs.start({ repository: path, scope }))
      if (event.type === 'stored') runId = event.runId;
    const { secrets } = await client.runs.get({ runId });
    await client.runs.decide({ runId, ids: [secrets[0]!.id], action: 'found', reason: 'It is live.' });
    await client.runs.export({ runId, folder: temporaryFolder() });
  }
  const commands = [['check'], ['doctor'], ['trust', '--list'], ['runs'], ['sign', 'review-judgement']];
  const outcomes = await Promise.all(commands.map((args) => cli.call(args)));

  expect(outcomes.map(({ stderr }) => stderr).join('')).toBe('');
  expect(readdirSync(traces)).toEqual([]);
  expect(fingerprint(path)).toEqual(untouched);

  // Plain git does run them, so the traps work.
  repository.git('config', '--unset', 'filter.long.process');
  for (const args of [['status'], ['diff'], ['log', '-p', '-1']]) spawnSync('git', args, { cwd: path });
  const sprung = ['core.fsmonitor', 'diff.spy.command', 'diff.spy.textconv', 'filter.spy.clean', 'gpg.program'];
  expect(readdirSync(traces)).toEqual(expect.arrayContaining([...sprung, 'include', 'post-index-change', 'submodule']));
});

test('a filter whose name is not UTF-8 is not run either', async () => {
  const repository = temporaryRepository({
    '.gitattributes': Buffer.from('*.js filter=\xFF\n', 'latin1'),
    'a.js': '1',
  });
  const trace = join(temporaryFolder(), 'trace');
  appendFileSync(join(repository.path, '.git', 'config'), `[filter "\xFF"]\nclean = touch ${trace}\n`, 'latin1');
  repository.write({ 'a.js': '2' });
  const outcome = await new Cli(repository.path).call(['check']);
  expect(() => rmSync(trace)).toThrow('ENOENT');
  expect(outcome).toMatchObject({ status: 3, stderr: expect.stringContaining('not UTF-8') });
  repository.git('diff');
  rmSync(trace);
});
