import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_CLI, Cli, type Outcome } from '#testing/cli.ts';
import { cases, SEED } from '#testing/effort.ts';
import { FIRST_REPORTS, firstRepository, withFirstHistory } from '#testing/first-release.ts';
import { connect, startHost } from '#testing/host.ts';
import { soundHistory } from '#testing/stored.ts';
import { temporaryRepository } from '#testing/temporary.ts';

const PRELOAD = join(import.meta.dirname, '..', 'testing', 'fixtures', 'die-at-write.cjs');
const KILLED = -1;

function flawed(name: string): Record<string, string> {
  return Object.fromEntries([1, 2].map((n) => [`${name}${n}.js`, `try { ${name}${n}(); } catch {}\n`]));
}

function setUp() {
  const repository = temporaryRepository({ 'README.md': 'A project.\n' });
  repository.write(flawed('write'));
  return { repository, cli: new Cli(repository.path) };
}

function dieAt(write: number, cli: Cli, args: string[]): Promise<Outcome> {
  return cli.call(args, { env: { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, DIE_AT_WRITE: String(write) } });
}

/** Lets the command finish once, and draws from the writes that it made. The last two are always among them. */
async function killPoints(cli: Cli, args: string[], amount: number): Promise<number[]> {
  const writes = Number(/writes: (\d+)/.exec((await dieAt(0, cli, args)).stderr)?.[1]);
  const drawn = fc.sample(fc.noBias(fc.integer({ min: 1, max: writes - 2 })), { seed: SEED, numRuns: cases(amount) });
  return [...new Set([...drawn, writes - 1, writes])];
}

test('a run that is killed while it is stored is there whole, or not at all', async () => {
  const { cli, repository } = setUp();
  await cli.call(['check']);
  const change = (version: number) => repository.write({ 'notes.txt': `Version ${version}\n` });
  change(0);
  const gains = new Set<number>();
  for (const write of await killPoints(cli, ['check'], 3)) {
    const before = soundHistory(cli.home).runs.length;
    change(write);
    expect(await dieAt(write, cli, ['check'])).toMatchObject({ status: KILLED, stdout: '' });
    gains.add(soundHistory(cli.home).runs.length - before);
  }
  expect(gains).toEqual(new Set([0, 1]));
});

test('a run that is killed at any moment leaves nothing that changes the next one', async () => {
  const { cli, repository } = setUp();
  const started = performance.now();
  const { findings, gates } = await new Cli(repository.path).report(['check']);
  const duration = performance.now() - started;
  for (const percent of fc.sample(fc.noBias(fc.integer({ min: 20, max: 100 })), { seed: SEED, numRuns: cases(3) })) {
    const env = { ...process.env, GATEHOUSE_HOME: cli.home };
    const run = spawn(process.execPath, [BUILT_CLI, 'check'], { cwd: repository.path, env, stdio: 'ignore' });
    const ended = once(run, 'exit');
    await setTimeout((duration * percent) / 100);
    run.kill('SIGKILL');
    await ended;
    soundHistory(cli.home);
  }
  expect(await cli.report(['check'])).toMatchObject({ findings, gates });
});

test('a killed decision on two findings is on both or on neither, and the earlier ones stay', async () => {
  const { cli } = setUp();
  const ids = (await cli.report(['check'])).findings.map(({ id }) => id);
  const triage = (reason: string) => ['triage', ...ids, '--as', 'dismissed', '--reason', reason];
  const gains = new Set<number>();
  for (const write of await killPoints(cli, triage('Acknowledged'), 3)) {
    const before = soundHistory(cli.home).reasons;
    expect(await dieAt(write, cli, triage(`Killed at ${write}`))).toMatchObject({ status: KILLED, stdout: '' });
    const { reasons } = soundHistory(cli.home);
    expect(reasons.slice(0, before.length)).toEqual(before);
    gains.add(reasons.length - before.length);
  }
  expect(gains).toEqual(new Set([0, 2]));
});

test('the first release’s history survives a kill at each step of its upgrade', async () => {
  const repository = firstRepository();
  const whole = soundHistory(withFirstHistory(repository).home);
  expect(whole.runs).toHaveLength(FIRST_REPORTS.length);
  let write = 1;
  for (; ; write++) {
    const cli = withFirstHistory(repository);
    const { status } = await dieAt(write, cli, ['show', 'last']);
    expect(soundHistory(cli.home)).toEqual(whole);
    if (status !== KILLED) break;
  }
  // The settings, BEGIN, a script, the version and COMMIT.
  expect(write).toBeGreaterThan(5);
});

test('the window and four commands share one new history, and a killed host loses no decision', async () => {
  const { cli, repository } = setUp();
  const checks = Promise.all([1, 2, 3, 4].map(() => cli.call(['check'])));
  const host = await startHost(['serve', repository.path, '--no-open'], { GATEHOUSE_HOME: cli.home });
  const { client } = await connect(host);
  let runId = '';
  for await (const event of await client.runs.start({ repository: repository.path, scope: { mode: 'head' } }))
    if (event.type === 'stored') runId = event.runId;
  const ids = (await client.runs.get({ runId })).findings.map(({ id }) => id).slice(0, 1);
  const triage = (reason: string) => cli.call(['triage', ...ids, '--as', 'confirmed', '--reason', reason]);

  const acknowledged = ['One', 'Two', 'Three', 'Four'];
  const commands = { isDone: false, outcomes: Promise.all([checks, ...acknowledged.map(triage)]) };
  void commands.outcomes.then(() => (commands.isDone = true));
  do {
    await setTimeout(50);
    const reason = `Window ${acknowledged.length}`;
    await client.runs.decide({ runId, ids, action: 'dismissed', kind: 'wont-fix', reason });
    acknowledged.push(reason);
  } while (!commands.isDone);
  host.child.kill('SIGKILL');

  expect((await commands.outcomes).flat().map(({ stderr }) => stderr)).toEqual(Array.from({ length: 8 }, () => ''));
  const { runs, reasons } = soundHistory(cli.home);
  expect([runs.length, reasons.toSorted()]).toEqual([5, acknowledged.toSorted()]);
});
