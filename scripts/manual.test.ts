import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { marked, type Token } from 'marked';
import { expect, test } from 'vitest';
import { memoize } from '#core/model/collections.ts';
import { ROOT } from './project.js';

const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(ROOT, page), 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

/** The targets of its links and images inside the project, from the project's folder. */
function linksOf(page: string): { path: string; anchor?: string }[] {
  return tokensOf(page)
    .flatMap((token) => (token.type === 'link' || token.type === 'image' ? [String(token.href)] : []))
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [path, anchor] = href.split('#');
      return { path: path ? posix.join(posix.dirname(page), path) : page, anchor };
    });
}

/** As GitHub derives them from the headings. */
function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .flatMap((token) => (token.type === 'heading' ? [String(token.text).toLowerCase()] : []))
    .map((heading) => heading.replaceAll(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

test.each(['README.md', ...PAGES])('every link in %s leads to a file and a heading', (page) => {
  const anchorsIn = memoize(anchorsOf);
  const broken = linksOf(page).filter(
    ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor !== undefined && !anchorsIn(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README’s table lists every page', () => {
  const rows = readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/^\| \[[^\]]+\]\((docs\/[^)]+)\)/gm);
  expect([...rows].map(([, page = '']) => page).sort()).toEqual(PAGES.toSorted());
});
