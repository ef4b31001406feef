import { expect, test } from 'vitest';
import { generatePrivateKey, generateToken, randomText } from '#testing/secrets.ts';
import { createScanner } from '../detect/scanner.ts';
import { createMasker } from './masker.ts';

function maskerKnowing(path: string, text: string) {
  const scanner = createScanner();
  return createMasker(scanner, scanner.scan(path, text));
}

test('hides neighbouring values, and keeps prefixes and line ends', () => {
  const masker = maskerKnowing('', '');
  const masked = masker.file('.env', `TOKEN=${generateToken('github-token')}\r\nSECRET=${randomText(24)}\r\n`);
  expect(masked).toBe('TOKEN=ghp_***\r\nSECRET=***\r\n');
  expect(masker.file('.env', masked)).toBe(masked);
});

test('hides a known value wherever it stands, escaped or cut', () => {
  const value = `${randomText(12)}"/&${randomText(12)}`;
  const masker = maskerKnowing('a.py', `password = '${value}'`);
  const forms = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value), value.slice(3, 20)];
  expect(forms.map((form) => masker.text(`saw ${form} here`))).toEqual(forms.map(() => 'saw *** here'));
  expect(masker.text(`saw ${value.slice(0, 5)}…`)).toBe('saw ***…');
});

test('hides a weak value only where it is assigned', () => {
  const text = 'image: postgres\nDB_PASSWORD: postgres\n';
  const masker = maskerKnowing('a.yml', text);
  expect(masker.file('a.yml', text)).toBe('image: postgres\nDB_PASSWORD: ***\n');
  expect(masker.text('db/postgres/a.yml has `DB_PASSWORD: postgres`')).toBe('db/postgres/a.yml has `DB_PASSWORD: ***`');
});

test('hides credentials in a remote, and leaves a commit id', () => {
  const commit = randomText(40, '0123456789abcdef');
  const masked = maskerKnowing('', '').text(`https://${randomText(32)}@example.com/a.git ${commit}`);
  expect(masked).toBe(`https://***@example.com/a.git ${commit}`);
});

test.each<[string, (lines: string[]) => string]>([
  ['plain', (lines) => lines.join('\r\n')],
  ['escaped', (lines) => JSON.stringify(lines.join('\n'))],
  ['concatenated', (lines) => lines.map((line) => `  "${line}\\n"`).join(' +\n')],
  ['without its header', (lines) => lines.slice(4).join('\n')],
  ['without header or footer', (lines) => lines.slice(4, 8).join('\n')],
])('hides every line of a private key: %s', (_form, write) => {
  const text = write(generatePrivateKey().trim().split('\n'));
  const masker = maskerKnowing('', '');
  const masked = masker.file('a.java', text);
  expect(masked.replaceAll(/-----[A-Z ]+-----|\\n/g, '')).not.toMatch(/\w/);
  expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  expect(masker.file('a.java', masked)).toBe(masked);
});
