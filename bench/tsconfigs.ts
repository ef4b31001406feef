import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files, TestRepository } from '#testing/repository.ts';

/** TypeScript 7 has dropped options that older projects have, and oxlint then checks nothing. */
function modernised(tsconfig: string): string {
  const [, base] = /"baseUrl": *"([^"]*)"/.exec(tsconfig) ?? [];
  const rebase = (paths: string): string =>
    paths.replaceAll(/(?<=\[\s*")(?:\.\/)?/g, `./${base}/`.replace('././', './'));
  return tsconfig
    .replace(/"target": *"es5"/i, '"target": "es2015"')
    .replace(/"moduleResolution": *"node(?:10)?"/i, '"moduleResolution": "bundler"')
    .replace(/"paths": *\{[^}]*\}/, (paths) => (base === undefined ? paths : rebase(paths)))
    .replace(/"baseUrl": *"[^"]*",?/, '');
}

export function mendedTsconfigs(repository: TestRepository): Files {
  const paths = repository
    .git('ls-files', '-z')
    .split('\0')
    .filter((path) => /(?:^|\/)tsconfig\.json$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, modernised(readFileSync(join(repository.path, path), 'utf8'))]));
}
