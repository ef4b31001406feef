import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '#testing/temporary.ts';
import { DEFAULT_PREFERENCES } from '../model/preferences.ts';
import { readPreferences, savePreferences } from './preferences.ts';

function homeWith(content: string | Buffer) {
  const home = temporaryFolder();
  const file = join(home, 'preferences.json');
  writeFileSync(file, content);
  return { home, file };
}

test('a change keeps the other preferences, and entries of a later release', () => {
  const { home, file } = homeWith('{ "wrapLines": false, "fontSize": 15 }');
  const { values, problems } = savePreferences(home, { theme: 'dark' });
  expect(values).toEqual({ ...DEFAULT_PREFERENCES, theme: 'dark', wrapLines: false });
  expect(problems).toEqual([]);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toHaveProperty('fontSize', 15);
});

test('a file as Notepad saves it is read', () => {
  const { home } = homeWith(Buffer.from('\uFEFF{\r\n "theme": "dark"\r\n}\r\n', 'utf16le'));
  expect(readPreferences(home).values.theme).toBe('dark');
});

test('an editor outside the list is refused, and costs no other preference', () => {
  const { values, problems } = readPreferences(homeWith('{ "editor": "sh", "theme": "light" }').home);
  expect(values).toMatchObject({ editor: 'auto', theme: 'light' });
  expect(problems).toEqual([expect.stringContaining('`editor`')]);
});

test.each(['{ "theme": "dark",', '["dark"]'])('%s gives the defaults, and is kept when it is replaced', (text) => {
  const { home, file } = homeWith(text);
  expect(readPreferences(home)).toEqual({ values: DEFAULT_PREFERENCES, problems: [expect.stringContaining(file)] });
  expect(savePreferences(home, { wrapLines: true }).problems).toEqual([]);
  expect(readFileSync(`${file}.unreadable`, 'utf8')).toBe(text);
});
