import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test, type TestContext } from 'vitest';
import { BUILT_CLI, Cli } from '#testing/cli.ts';
import { script, writePlugin } from '#testing/plugins.ts';
import { needPythonTool } from '#testing/python.ts';
import { temporaryRepository } from '#testing/temporary.ts';

const ESCAPE = '\u001B';
const COLUMNS = 60;
const IN_TERMINAL = `import pty, sys; pty.spawn(['sh', '-c', 'stty cols ${COLUMNS}; exec "$@"', 'sh', *sys.argv[1:]])`;
const hasColour = (text: string) => text.split(ESCAPE).some((part) => /^\[[\d;]+m/.test(part));

/** A change whose review takes a second, in silence. */
function slowReview() {
  const repository = temporaryRepository({ 'a.txt': 'a' });
  repository.write({ 'b.txt': 'b' });
  const cli = new Cli(repository.path);
  const slow = script("setTimeout(() => reply({ name: 'slow', version: '1', findings: [] }), 1000);");
  writePlugin(join(cli.home, 'analyzers', 'slow'), slow);
  const inTerminal = (context: TestContext, env: Record<string, string>) =>
    spawnSync(needPythonTool('python3', context), ['-c', IN_TERMINAL, process.execPath, BUILT_CLI, 'check'], {
      cwd: repository.path,
      env: { PATH: process.env.PATH, GATEHOUSE_HOME: cli.home, TERM: 'xterm-256color', ...env },
      encoding: 'utf8',
    }).stdout;
  return { cli, inTerminal };
}

test('a terminal gets colour, and one line of progress that fits and is cleared', (context) => {
  const shown = slowReview().inTerminal(context, {});
  const [, ...frames] = shown.split(`${ESCAPE}[1G`);
  const report = frames.pop()!;
  expect(frames).toContainEqual(expect.stringMatching(/^Reviewing \(\d+ s\): \d+\/\d+ probes done, .*slow/));
  expect(frames.filter((frame) => frame.split(ESCAPE)[0]!.length >= COLUMNS || frame.includes('\n'))).toEqual([]);
  expect([report.startsWith(`${ESCAPE}[0K`), hasColour(report)]).toEqual([true, true]);
});

test('NO_COLOR takes the colour away, and leaves the progress', (context) => {
  const shown = slowReview().inTerminal(context, { NO_COLOR: '1' });
  expect(shown).toMatch(/Reviewing[^]+✓ pass/);
  expect(hasColour(shown)).toBe(false);
});

test('a dumb terminal and a pipe get plain text', async (context) => {
  const { cli, inTerminal } = slowReview();
  const { stdout, stderr } = await cli.call(['check']);
  for (const shown of [stdout + stderr, inTerminal(context, { TERM: 'dumb' })]) {
    expect(shown).toContain('✓ pass');
    expect([shown.includes(ESCAPE), shown.includes('Reviewing')]).toEqual([false, false]);
  }
});
