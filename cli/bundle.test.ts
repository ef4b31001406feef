import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { Cli } from '#testing/cli.ts';
import { findingOf, SWALLOWS } from '#testing/team.ts';
import { withComplexity } from '#testing/complexity.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

const RUN = '.devteam/runs/run-7';
const DETECTION = `grep -rn  'write()' .`;

function project() {
  const repository = temporaryRepository({ 'README.md': 'A project.\n' });
  repository.git('switch', '--quiet', '-c', 'feature');
  const read = (path: string) => readFileSync(join(repository.path, RUN, path), 'utf8');
  const handoff = () => JSON.parse(read('code-analyst/handoff.json')) as Record<string, unknown>;
  return { repository, cli: new Cli(repository.path), read, handoff };
}

test('a pipeline’s run gives the inputs, and gets the bundle', async () => {
  const { repository, cli, read, handoff } = project();
  repository.commit({
    'src/save_all.js': SWALLOWS,
    'src/pick.js': withComplexity(12),
    'migrations/002_drop.sql': 'drop table notes;\n',
  });
  repository.write({
    [`${RUN}/run.json`]: '\uFEFF{ "base_ref": "main" }',
    [`${RUN}/bug-historian/brief.md`]: `## BUG-4 Lost writes\nDetection: \`${DETECTION}\`\n`,
    [`${RUN}/backend/files.md`]: '- src/save_all.js\n- src/pick.js: carried 2026-03-04, a flat table\n',
  });
  const blocked = await cli.report(['check', '--out', RUN]);
  expect(findingOf(blocked, 'irreversible-migration').blocks).toBe(true);
  expect(read('code-analyst/review.md')).toMatch(
    /## Did not run[^]*regression\/bug-4.*blocked.*gatehouse trust --base main --out/,
  );

  repository.write({ [`${RUN}/database/rollback.md`]: '002_drop.sql: restore the notes from the backup.\n' });
  await cli.call(['trust', '--out', RUN]);
  const report = await cli.report(['check', '--out', RUN]);
  const blocking = report.findings.filter(({ blocks }) => blocks);
  expect(blocking.map(({ rule }) => rule).sort()).toEqual([
    'correctness/regression',
    'correctness/swallowed-exception',
  ]);
  expect(handoff()).toMatchObject({
    status: 'rejected',
    next: 'orchestrator',
    round: 1,
    blockers: blocking.map(({ id, why }) => ({ id, why, needs: 'backend' })),
  });
  expect(handoff()).not.toHaveProperty('decisions_for_product_lead');
  const findings = read('code-analyst/findings.md');
  expect(findings).toMatch(
    /^### S2-\d\d {2}Swallowed exception\nfile: src\/save_all.js:4\ncategory: correctness\nwhat: .+\nwhy: .+\nfix: .+\nevidence: .+$/m,
  );
  expect(findings).toContain('carry: Carried by backend on 2026-03-04: “a flat table”');
  for (const [path] of findings.matchAll(/evidence\/code-analyst\/\S+/g)) expect(read(path)).not.toBe('');
  expect(read('evidence/code-analyst/probe-regression-bug-4.log').split('\n').slice(0, 2)).toEqual([
    `$ ${DETECTION}`,
    './src/save_all.js:3:    write();',
  ]);
  for (const { id } of report.probes)
    expect([read('code-analyst/plan.md'), read('code-analyst/review.md')]).toEqual([
      expect.stringContaining(id),
      expect.stringContaining(id),
    ]);

  repository.commit({ 'src/save_all.js': null });
  repository.write({ [`${RUN}/evidence/code-analyst/notes.md`]: 'Not Gatehouse’s.\n' });
  expect((await cli.call(['check', '--out', RUN])).status).toBe(0);
  expect(handoff()).toMatchObject({
    status: 'passed',
    next: 'bug-historian',
    gates: expect.arrayContaining([{ id: 'review-defects', result: 'pass', evidence: 'code-analyst/findings.md' }]),
  });
  const left = readdirSync(join(repository.path, RUN, 'evidence/code-analyst'));
  expect(left.filter((name) => /^S2|-2\.log|^notes/.test(name))).toEqual(['notes.md']);
});

test('without a history the rounds come from the handoff, and the third escalates', async () => {
  const { repository, cli, handoff } = project();
  const roundAfter = async (files: Record<string, string>) => {
    repository.commit(files);
    return (await cli.report(['check', '--base', 'main', '--no-save', '--out', RUN])).run.round;
  };
  const rounds = [
    await roundAfter({ 'a.js': SWALLOWS }),
    await roundAfter({}),
    await roundAfter({ 'b.txt': 'b\n' }),
    await roundAfter({ 'c.js': SWALLOWS.replaceAll('write', 'flush') }),
  ];
  expect(rounds).toEqual([1, 1, 2, 3]);
  expect(handoff()).toMatchObject({
    round: 3,
    blockers: [{ since_round: 1 }, { since_round: 3 }],
    decisions_for_product_lead: [{ what: expect.stringContaining('a.js:4') }],
  });
});

test('a run.json with no base never passes a change that was not read', async () => {
  const { repository, cli, handoff } = project();
  repository.commit({ 'a.js': SWALLOWS });
  await cli.call(['check', '--base', 'main', '--out', RUN]);
  repository.write({ [`${RUN}/run.json`]: '{ "target": "main" }' });
  const noBase = expect.stringContaining('run.json names no base');
  expect(await cli.call(['check', '--out', RUN])).toMatchObject({ status: 3, stderr: noBase });
  expect(handoff()).toMatchObject({ status: 'rejected' });
  repository.write({ 'b.txt': 'b\n' });
  expect((await cli.report(['check', '--out', RUN])).notes).toEqual([noBase]);
});

test('a blocker needs the author who lists its file, and not one who lists a like name', async () => {
  const { repository, cli, handoff } = project();
  repository.write({
    'a.js': SWALLOWS,
    [`${RUN}/backend/files.md`]: '- a.json\n- data.js\n- lib/a.js\n',
    [`${RUN}/frontend/files.md`]: 'I changed ./a.js.\n',
  });
  await cli.call(['check', '--out', RUN]);
  expect(handoff()).toMatchObject({ blockers: [{ needs: 'frontend' }] });
});

test('a malformed brief rejects the run, and a malformed run.json stops it', async () => {
  const { repository, cli, handoff, read } = project();
  repository.write({ 'a.txt': 'a\n', 'bugs.md': '## BUG-1\n```sh\ngrep -r a .\n' });
  expect((await cli.call(['check', '--brief', 'bugs.md', '--out', RUN])).status).toBe(2);
  expect(handoff()).toMatchObject({ status: 'rejected', blockers: [{ id: 'detections-ran' }] });
  expect(read('code-analyst/review.md')).toContain('bugs.md:2: This code block is never closed');
  expect(await cli.call(['check', '--brief', 'gone.md'])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('gone.md'),
  });
  repository.write({ [`${RUN}/run.json`]: '{ "base": ' });
  expect(await cli.call(['check', '--out', RUN])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('run.json'),
  });
});

test('users’ text stays text', async () => {
  const { repository, cli, read } = project();
  const markup = '<img src=x> [a](b)';
  repository.write({
    [`${markup}\n### S1-99  forged.js`]: SWALLOWS,
    'bugs.md': `## ${markup}\nDetection: \`grep -rn '${markup}' .\`\n`,
    'a.txt': markup,
  });
  await cli.call(['check', '--brief', 'bugs.md', '--trust', '--out', RUN]);
  for (const name of ['plan', 'findings', 'review'])
    expect(await marked(read(`code-analyst/${name}.md`))).not.toMatch(/<img|<a |<h3>S1-99/);
  expect(await marked(read('code-analyst/findings.md'))).toContain('&lt;img src=x&gt; [a](b)');
});

test('nothing is written through a link', async () => {
  const { repository, cli } = project();
  const [elsewhere, out] = [temporaryFolder(), temporaryFolder()];
  repository.write({ 'a.txt': 'a\n' });
  writeFileSync(join(elsewhere, 'kept'), 'kept');
  mkdirSync(join(out, 'code-analyst'));
  symlinkSync(join(elsewhere, 'kept'), join(out, 'code-analyst', 'plan.md'));
  expect((await cli.call(['check', '--out', out])).status).toBe(0);

  const linked = temporaryFolder();
  symlinkSync(elsewhere, join(linked, 'evidence'));
  symlinkSync(elsewhere, join(repository.path, 'review'));
  for (const folder of [linked, 'review/today'])
    expect(await cli.call(['check', '--out', folder])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('symbolic link'),
    });
  expect([readdirSync(elsewhere), readFileSync(join(elsewhere, 'kept'), 'utf8')]).toEqual([['kept'], 'kept']);
  expect(existsSync(join(linked, 'code-analyst', 'handoff.json'))).toBe(false);
});
