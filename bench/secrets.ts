import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createScanner } from '#analyzers/secrets/detect/scanner.ts';
import { generateToken } from '#testing/secrets.ts';
import { ROOT } from '../scripts/project.js';
import { type Contestant, execute, medianOf, printTimings, race, type Settings } from './measure.ts';

const VENV = join(ROOT, '.cache', 'kingfisher');
const KINGFISHER = join(VENV, 'bin', 'kingfisher');
const FOUND_STATUS = 200;
const PLANTED = 'planted.env';

function installPeer(): boolean {
  if (existsSync(KINGFISHER)) return true;
  spawnSync('python3', ['-m', 'venv', VENV]);
  return spawnSync(join(VENV, 'bin', 'pip'), ['install', '--quiet', 'kingfisher-bin']).status === 0;
}

/** Copies the tracked text files and adds a token that each contestant must find. Returns their sizes by path. */
function copyTextFiles(repo: string, folder: string): Map<string, number> {
  const sizes = new Map<string, number>();
  const write = (path: string, content: Buffer): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    sizes.set(path, content.length);
  };
  for (const path of execute(['git', 'ls-files', '-z'], { cwd: repo, statuses: [0] }).stdout.split('\0')) {
    if (!lstatSync(join(repo, path), { throwIfNoEntry: false })?.isFile()) continue;
    const content = readFileSync(join(repo, path));
    if (!content.includes(0)) write(path, content);
  }
  write(PLANTED, Buffer.from(`GITHUB_TOKEN=${generateToken('github-token')}\n`));
  return sizes;
}

function gatehouse(folder: string, paths: string[]): Contestant {
  const run = (): void => {
    const scanner = createScanner();
    const raised = paths.filter((path) => scanner.scan(path, readFileSync(join(folder, path), 'utf8')).length > 0);
    if (!raised.includes(PLANTED)) throw new Error('Gatehouse missed the planted token.');
  };
  return { name: 'Gatehouse', run };
}

function kingfisher(name: string, folder: string, target: string): Contestant {
  const run = (): void => {
    const command = [KINGFISHER, 'scan', target, '--no-validate', '--no-update-check', '--jobs', '1'] as const;
    const { stdout } = execute(command, { cwd: folder, statuses: [FOUND_STATUS] });
    if (!stdout.includes(PLANTED)) throw new Error('Kingfisher missed the planted token.');
  };
  return { name, run };
}

export async function secrets({ scratch, repo, rounds }: Settings): Promise<void> {
  const folder = mkdtempSync(join(scratch, 'secrets-'));
  const sizes = copyTextFiles(repo, folder);
  const megabytes = [...sizes.values()].reduce((sum, size) => sum + size, 0) / 1e6;
  console.log(`Secrets: ${sizes.size} text files, ${megabytes.toFixed(1)} MB, read and scanned on one thread.`);
  const peers = installPeer()
    ? [kingfisher('Kingfisher', folder, '.'), kingfisher('Kingfisher, one line', folder, PLANTED)]
    : [];
  if (peers.length === 0) console.log('Kingfisher could not be installed from PyPI, so there is no peer.');
  else
    console.log('Gatehouse runs in this process. Kingfisher is a command, and its time on one line is its start-up.');
  const timings = await race([gatehouse(folder, [...sizes.keys()]), ...peers], rounds);
  printTimings(timings, 'Kingfisher');
  for (const timing of timings.slice(0, 2))
    console.log(`  ${timing.name}: ${((megabytes * 1000) / medianOf(timing)).toFixed(1)} MB/s`);
}
