import { existsSync, mkdtempSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { TestRepository } from '#testing/repository.ts';
import { ROOT } from '../scripts/project.js';

import { type Contestant, execute, printTimings, race, type Settings } from './measure.ts';

const FILES = 20;
const PEERS = join(ROOT, 'bench', 'peers');

interface Change {
  folder: string;
  description: string;
  files: string[];
}

function isTypeScript(path: string): boolean {
  return /\.tsx?$/.test(path);
}

/** Takes source files spread evenly over the project out of a commit, so that the next one adds them again. */
function commitSampleOfSource(copy: TestRepository): void {
  const sources = copy
    .git('ls-files', '-z')
    .split('\0')
    .filter((path) => isTypeScript(path) && !/\.(test|spec|d)\.|fixtures/.test(path));
  const sample = Array.from(
    { length: FILES },
    (_slot, index) => sources[Math.floor((index * sources.length) / FILES)] ?? '',
  );
  copy.git('rm', '--cached', '--quiet', '--', ...sample);
  copy.git('commit', '--quiet', '--message', 'Without the sample');
  copy.commit();
}

/** Works in a copy, which borrows the installed packages so that the linters have their types. */
function prepareChange({ scratch, repo, commit }: Settings): Change {
  const copy = new TestRepository(join(scratch, 'cold-check'));
  const id = execute(['git', 'rev-parse', '--verify', `${commit ?? 'HEAD'}^{commit}`], {
    cwd: repo,
    statuses: [0],
  }).stdout.trim();
  copy.git('fetch', '--quiet', '--depth=2', repo, id);
  copy.git('checkout', '--quiet', id);
  if (commit === undefined) commitSampleOfSource(copy);
  const hasPackages = existsSync(join(repo, 'node_modules'));
  if (hasPackages) symlinkSync(join(repo, 'node_modules'), join(copy.path, 'node_modules'), 'junction');
  const files = copy
    .git('diff', '-z', '--name-only', '--diff-filter=d', 'HEAD~1', 'HEAD')
    .split('\0')
    .filter(isTypeScript);
  const source = commit === undefined ? 'a sample of the source at' : 'commit';
  const description = `${files.length} TypeScript files, ${source} ${id.slice(0, 9)}, ${hasPackages ? 'with' : 'without'} node_modules`;
  return { folder: copy.path, description, files };
}

function gatehouse({ folder, files }: Change, scratch: string): Contestant {
  const command = [
    process.execPath,
    join(ROOT, 'dist', 'gatehouse.js'),
    'check',
    '--commit',
    'HEAD',
    '--format',
    'json',
  ] as const;
  return {
    name: 'gatehouse check',
    run() {
      const env = { GATEHOUSE_HOME: mkdtempSync(join(scratch, 'home-')) };
      const report = JSON.parse(execute(command, { cwd: folder, statuses: [0, 1], env }).stdout) as Report;
      const failed = report.probes.find(({ status }) => status !== 'ran' && status !== 'skipped');
      if (failed || report.files.length < files.length)
        throw new Error(`The run was not whole. ${failed?.reason ?? ''}`);
    },
  };
}

function linters({ folder, files }: Change): Contestant[] {
  const env = { PATH: `${join(ROOT, 'node_modules', '.bin')}${delimiter}${process.env.PATH}` };
  const linter = (name: string, ...args: string[]): Contestant => ({
    name,
    run: () => void execute([process.execPath, ...args, ...files], { cwd: folder, statuses: [0], env }),
  });
  const oxlint = [
    join(ROOT, 'node_modules/oxlint/bin/oxlint'),
    '-A',
    'correctness',
    '--disable-nested-config',
    '-c',
    join(PEERS, 'rules.json'),
  ];
  const eslint = [
    join(PEERS, 'node_modules/eslint/bin/eslint.js'),
    '--no-inline-config',
    '-c',
    join(PEERS, 'eslint.config.mjs'),
  ];
  return [linter('type-aware oxlint', ...oxlint, '--type-aware'), linter('typed ESLint', ...eslint)];
}

export function coldCheck(settings: Settings): void {
  const change = prepareChange(settings);
  console.log(`A cold check with every rule, beside linters with five: ${change.description}`);
  printTimings(race([gatehouse(change, settings.scratch), ...linters(change)], settings.rounds), 'type-aware oxlint');
}
