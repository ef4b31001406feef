import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { unambiguous } from '#analyzers/secrets/testing.ts';
import { REPORT_FORMATS } from '#core/model/run.ts';
import { Cli } from '#testing/cli.ts';
import { withComplexity } from '#testing/complexity.ts';
import { script, writePlugin } from '#testing/plugins.ts';
import { findingOf } from '#testing/team.ts';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';

/** What git allows in a branch's name: a one-byte CSI, and two ways to turn the text around. */
const SUBTLE = 'mark\u009B2J\u202E\u2066';
const CONTROLS = `${SUBTLE}\u001B[8m\u001B]0;x\u0007\r\b`;
const MARKUP = '<img src=x> [a](b) ![c](d) www.example.com **bold** @team #12 `';
const TEXT = `${CONTROLS} ${MARKUP}\n# Forged\n::error::forged\n\`\`\`\n<img src=y>`;
const LINE = TEXT.replaceAll(/[\r\n]/g, ' ');
const QUOTED = JSON.stringify(TEXT);
const RANGE = ['--base', 'main'];

function unsafeLines(text: string): string[] {
  return text.split('\n').filter((line) => /[\p{Cc}\u202A-\u202E\u2066-\u2069]/u.test(line));
}

function sarifLog(): string {
  const message = { text: TEXT };
  const location = { message, physicalLocation: { artifactLocation: { uri: 'a.js' }, region: { startLine: 1 } } };
  const codeFlows = [{ threadFlows: [{ locations: [{ location }] }] }];
  const result = { ruleId: TEXT, level: 'error', message, locations: [location], codeFlows };
  const suppressed = { ...result, ruleId: 'other', suppressions: [{ justification: TEXT }] };
  const driver = { name: TEXT, rules: [{ id: TEXT, shortDescription: message, help: message }] };
  return JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver }, results: [result, suppressed] }] });
}

/** The text stands wherever a repository, a tool or a person can put some. */
function setUp() {
  const repository = temporaryRepository({
    'PROJECT.md': `## Toolchain\n- ${LINE}\n## Commands\n- lint: \`echo ${SUBTLE}\`\n## Invariants\n- I1: ${LINE}\n`,
    '.gatehouse/config.yml': `rules: { ${QUOTED}: off }\nignore: [${QUOTED}]\n`,
    '.gatehouse/regressions.md': `## BUG-1 ${LINE}\nDetection: \`grep -rn '${SUBTLE} <img src=x>' .\`\n`,
  });
  const finding = {
    severity: 'high',
    rule_id: TEXT,
    file: 'a.js',
    line: 1,
    message: TEXT,
    title: TEXT,
    why: TEXT,
    fix: TEXT,
  };
  const plugin = (name: string, reply: object) =>
    writePlugin(
      join(repository.path, '.gatehouse/analyzers', name),
      script(`// ${LINE}\nconsole.error(${QUOTED}); reply(${JSON.stringify(reply)});`),
    );
  const finder = plugin(`finds ${LINE}`, { name: TEXT, version: TEXT, findings: [finding] });
  plugin('fails', { error: TEXT });
  repository.commit();
  repository.git('switch', '--quiet', '-c', `${SUBTLE}<img/src=x>`);
  repository.git('config', 'user.name', LINE);
  repository.commit(
    {
      'a.js': `// TODO: ${LINE}\ntry { write(); } catch {} // gatehouse-ignore swallowed-exception: ${LINE}\n`,
      [`${TEXT}.js`]: `${withComplexity(12)}export const apiKey = '${unambiguous()}'; // ${LINE}\n`,
      'files.md': `- ${SUBTLE}.js: carried 2026-03-04, ${LINE}\n`,
      [`.gatehouse/decisions/${LINE}.json`]: '{}',
    },
    TEXT,
  );
  const inputs = temporaryFolder();
  const input = (name: string, text: string) => (writeFileSync(join(inputs, name), text), join(inputs, name));
  return { repository, cli: new Cli(repository.path), finder, input };
}

async function expectOnlyText(markdown: string): Promise<void> {
  const html = await marked(markdown);
  expect.soft(html.match(/.*(?:<(?:img|a)[ >/]|<strong>bold|<h1>Forged).*/g)).toBeNull();
  expect.soft(html.replaceAll(/<code.*?<\/code>/gs, '').match(/.*(?:@team|#12).*/g)).toBeNull();
}

test('control characters reach no terminal from any command, and markup stays text in every export', async () => {
  const { repository, cli, finder, input } = setUp();
  const out = temporaryFolder();
  const check = ['check', ...RANGE, '--trust', '--sarif', input(`${LINE}.sarif`, sarifLog()), '--out', out];
  const report = await cli.report(check);
  const outputs = new Map<string, string>();
  const run = async (...args: string[]) => {
    const { stdout, stderr } = await cli.call(args);
    outputs.set(args.join(' '), stdout + stderr);
  };
  await run('carry', 'add', findingOf(report, 'complexity').id, '--reason', TEXT);
  await run('triage', report.secrets[0]!.id, '--as', 'found', '--reason', TEXT);
  const candidate = {
    id: TEXT,
    file_path: `${TEXT}.js`,
    line_number: 14,
    redacted: '***',
    rule_name: TEXT,
    rule_id: TEXT,
  };
  const context = {
    repo_path: repository.path,
    scan_dir: out,
    candidate,
    diff_path: TEXT,
    findings_output_path: join(out, 'issues.json'),
  };
  await Promise.all([
    run(...check, '--verbose'),
    ...REPORT_FORMATS.map((format) => run('show', report.run.id, '--format', format)),
    run('trust', ...RANGE, '--list'),
    run('analyzer', 'test', finder),
    run('metrics', `${TEXT}.js`),
    run('secrets', 'judge', input('context.json', JSON.stringify(context))),
    run('dispatch', input('dispatch.json', JSON.stringify(context))),
    run('check', '--base', TEXT),
    run('metrics', `--${TEXT}`),
    ...['runs', 'doctor', 'checklist'].map((command) => run(command)),
  ]);

  expect.soft([...outputs].filter(([, output]) => !output.includes('mark'))).toEqual([]);
  expect.soft([...outputs.values()].flatMap(unsafeLines)).toEqual([]);
  const shown = (format: string) => outputs.get(`show ${report.run.id} --format ${format}`) ?? '';
  expect(JSON.parse(shown('json')).files).toContainEqual(expect.objectContaining({ path: `${TEXT}.js` }));
  expect.soft(shown('github')).toMatch(/^(?:::(?:error|warning|notice) (?:file|title)=.*\n)+Gatehouse: .*\n$/);
  expect.soft(shown('text')).not.toMatch(/^\s*(?:::error|# Forged)/m);
  await expectOnlyText(shown('markdown'));
  const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((name) => /\.\w+$/.test(name));
  expect(files.length).toBeGreaterThan(8);
  for (const name of files) {
    const text = readFileSync(join(out, name), 'utf8');
    expect.soft(unsafeLines(text), name).toEqual([]);
    if (name.endsWith('.md')) await expectOnlyText(text);
  }
});
