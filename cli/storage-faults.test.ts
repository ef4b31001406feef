import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '#core/history/sqlite.ts';
import { BUILT_CLI, type Cli } from '#testing/cli.ts';
import { firstRepository, withFirstHistory } from '#testing/first-release.ts';
import { soundHistory } from '#testing/stored.ts';
import { temporaryFolder } from '#testing/temporary.ts';

const TRIAGE = ['triage', 'S1-01', '--as', 'open'];
const OWN_MOUNTS = ['unshare', '--map-root-user', '--mount'];
/** Root writes anywhere, unless it gives that right up. */
const WITHOUT_PRIVILEGE =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];

function works([program = '', ...args]: string[]): boolean {
  return spawnSync(program, args).status === 0;
}

function setUp() {
  const repository = firstRepository();
  const cli = withFirstHistory(repository);
  const stored = soundHistory(cli.home);
  repository.write({ 'large.txt': randomBytes(300_000).toString('hex').replaceAll(/.{60}/g, '$& a\n') });
  /** Runs the command line as the last words of another command. */
  const within = ([program = '', ...words]: string[], args: string[]) =>
    spawnSync(program, [...words, process.execPath, BUILT_CLI, ...args], {
      cwd: repository.path,
      env: { ...process.env, GATEHOUSE_HOME: cli.home },
      encoding: 'utf8',
    });
  return { cli, stored, within };
}

function refusal(advice: string): object {
  return { status: 2, stdout: '', stderr: expect.stringMatching(new RegExp(`^gatehouse: .*${advice}.*\n$`)) };
}

test.for([
  ['fills up during a run', ':', ['check']],
  ['is full before a decision', 'cat /dev/zero >"$0/filler" 2>/dev/null', TRIAGE],
] as const)('a disk that %s is named as the cause, and nothing is lost', ([, fill, args], { skip }) => {
  const disk = temporaryFolder();
  skip(!works([...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', disk]), 'This system lets no user mount a tmpfs.');
  const { cli, stored, within } = setUp();
  const script = `mount -t tmpfs -o size=450k tmpfs "$0" && cp -R "$GATEHOUSE_HOME" "$0/home"; ${fill}
    GATEHOUSE_HOME="$0/home" "$@"; status=$?; cp -R "$0/home/." "$GATEHOUSE_HOME"; exit $status`;
  expect(within([...OWN_MOUNTS, 'sh', '-c', script, disk], [...args])).toMatchObject(refusal('The disk is full'));
  expect(soundHistory(cli.home)).toEqual(stored);
});

test('a quota that stops a write half way loses nothing', ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no limit on file size.');
  const { cli, stored, within } = setUp();
  expect(within(['sh', '-c', 'ulimit -f 200; exec "$@"', 'sh'], ['check'])).toMatchObject(refusal('quota'));
  expect(soundHistory(cli.home)).toEqual(stored);
});

test('a folder that cannot be written is named as the cause, and nothing is lost', ({ skip }) => {
  const prefix = [...WITHOUT_PRIVILEGE, 'env'];
  skip(process.platform === 'win32' || !works([...prefix, 'true']), 'A folder’s mode does not bind this user.');
  const { cli, stored, within } = setUp();
  chmodSync(cli.home, 0o500);
  onTestFinished(() => chmodSync(cli.home, 0o700));
  expect(within(prefix, TRIAGE)).toMatchObject(refusal('Check that the folder can be written'));
  chmodSync(cli.home, 0o700);
  expect(soundHistory(cli.home)).toEqual(stored);
});

function execute(file: string, sql: string): void {
  const database = new Database(file);
  database.execute(sql);
  database.close();
}

const DAMAGE: [name: string, advice: string, harm: (file: string, cli: Cli) => void][] = [
  ['is cut off', 'It is damaged', (file) => writeFileSync(file, readFileSync(file).subarray(0, 50_000))],
  ['has a garbled run', 'It is damaged', (file) => execute(file, 'UPDATE runs SET facts = substr(facts, 2)')],
  ['has a garbled file', 'It is damaged', (file) => execute(file, "UPDATE blobs SET deflated = x'ff'")],
  ['is newer', 'Update Gatehouse', (file) => execute(file, 'PRAGMA user_version = 999')],
  [
    'has a garbled key',
    'secrets.key.*It is damaged',
    (_file, { home }) => writeFileSync(join(home, 'secrets.key'), ''),
  ],
];

test.each(DAMAGE)('a history that %s says so, and stays as it is', async (_name, advice, harm) => {
  const repository = firstRepository();
  const cli = withFirstHistory(repository);
  soundHistory(cli.home);
  const file = join(cli.home, 'history.sqlite');
  harm(file, cli);
  const bytes = readFileSync(file);
  // Twins are told apart by their old lines, for which the stored file is read.
  repository.commit({ 'src/save.js': 'try {\n  write();\n} catch {}\n'.repeat(2) });
  expect(await cli.call(['check', '--base', 'main'])).toMatchObject(refusal(advice));
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test('a damaged cache costs time, and changes no result', async () => {
  const cli = withFirstHistory(firstRepository());
  const { findings, gates } = await cli.report(['check', '--base', 'main']);
  const folder = join(cli.home, 'cache');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
  expect(files).not.toEqual([]);
  for (const path of files) truncateSync(path, statSync(path).size >> 1);
  expect(await cli.report(['check', '--base', 'main'])).toMatchObject({ findings, gates });
});
