import { appendFileSync, existsSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, TestRepository } from '#testing/repository.ts';
import { execute, type Settings } from './measure.ts';
import { mendedTsconfigs } from './tsconfigs.ts';

/** The last commit of a scratch repository. */
export interface Change {
  repository: TestRepository;
  description: string;
  /** Its TypeScript files. */
  files: string[];
}

function isTypeScript(path: string): boolean {
  return /\.tsx?$/.test(path);
}

/** The TypeScript files but tests and declarations. */
export function sourcesIn(repository: TestRepository): string[] {
  const paths = repository.git('ls-files', '-z').split('\0');
  return paths.filter((path) => isTypeScript(path) && !/\.(test|spec|d)\.|fixtures/.test(path));
}

/** A copy of one commit and its parent. It borrows the installed packages, so that every contestant has their types. */
export function copyOf({ scratch, repo }: Settings, commit = 'HEAD'): { copy: TestRepository; origin: string } {
  const copy = new TestRepository(mkdtempSync(join(scratch, 'copy-')));
  const asked = execute(['git', 'rev-parse', '--verify', `${commit}^{commit}`], { cwd: repo, statuses: [0] });
  const id = asked.stdout.trim();
  copy.git('config', 'gc.auto', '0');
  copy.git('fetch', '--quiet', '--depth=2', repo, id);
  copy.git('checkout', '--quiet', id);
  const hasPackages = existsSync(join(repo, 'node_modules'));
  if (hasPackages) symlinkSync(join(repo, 'node_modules'), join(copy.path, 'node_modules'), 'junction');
  appendFileSync(join(copy.path, '.git', 'info', 'exclude'), '\nnode_modules\n');
  return { copy, origin: `${id.slice(0, 9)}, ${hasPackages ? 'with' : 'without'} node_modules` };
}

function lastCommit(repository: TestRepository, source: string): Change {
  const paths = repository.git('diff', '-z', '--name-only', '--diff-filter=d', 'HEAD~1', 'HEAD').split('\0');
  const files = paths.filter(isTypeScript);
  const lines = repository
    .git('diff', '--shortstat', 'HEAD~1', 'HEAD')
    .replace(/^.*?, /, '')
    .trim();
  return { repository, files, description: `${files.length} TypeScript files, ${lines}, ${source}` };
}

/** Code like this project's that is no copy of it: each name in camel case gains a word, in the paths too. */
export function variantsOf(repository: TestRepository, count: number): Files {
  const paths = sourcesIn(repository);
  if (paths.length === 0) throw new Error('The repository has no TypeScript source.');
  const texts = paths.map((path) => readFileSync(join(repository.path, path), 'utf8'));
  const files: Files = {};
  for (let index = 0; index < count; index++) {
    const [number, at] = [Math.floor(index / paths.length) + 1, index % paths.length];
    const vary = (text = ''): string => text.replaceAll(/(?<=[a-z])(?<!\\[a-z])(?=[A-Z])/g, `V${number}`);
    files[`variant-${number}/${vary(paths[at])}`] = vary(texts[at]);
  }
  return files;
}

/** Adds source files that are spread evenly over the project, and variants of them where it has too few. */
export function sampledChange(settings: Settings, size: number): Change {
  const { copy, origin } = copyOf(settings);
  const sources = sourcesIn(copy);
  const taken = Math.min(size, sources.length);
  const sample = Array.from(
    { length: taken },
    (_, index) => sources[Math.floor((index * sources.length) / taken)] ?? '',
  );
  const variants = variantsOf(copy, size - taken);
  copy.commit(mendedTsconfigs(copy));
  for (let at = 0; at < taken; at += 200) copy.git('rm', '--cached', '--quiet', '--', ...sample.slice(at, at + 200));
  copy.git('commit', '--quiet', '--message', 'Without the sample');
  copy.commit(variants);
  return lastCommit(
    copy,
    `${taken < size ? `${size - taken} variants and all` : 'a sample'} of the source at ${origin}`,
  );
}

/** A commit of the project, with the same mended tsconfigs on both sides. */
function realChange(settings: Settings, commit: string): Change {
  const { copy, origin } = copyOf(settings, commit);
  for (const side of copy.git('rev-parse', 'HEAD~1', 'HEAD').trim().split('\n')) {
    copy.git('read-tree', '--reset', '-u', side);
    copy.commit(mendedTsconfigs(copy));
  }
  return lastCommit(copy, `commit ${origin}`);
}

export function smallChange(settings: Settings): Change {
  return settings.commit === undefined ? sampledChange(settings, 20) : realChange(settings, settings.commit);
}

/** Adds a function that no run has seen, and that asks for types. */
export function editOnce({ repository }: Pick<Change, 'repository'>, path: string, number: number): void {
  appendFileSync(
    join(repository.path, path),
    `\nexport function joinNames${number}(names: string[]): string {\n  const trimmed = names.map((name) => name.trim());\n  trimmed.sort();\n  return trimmed.join('${number}');\n}\n`,
  );
}
