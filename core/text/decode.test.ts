import { expect, test } from 'vitest';
import { decodeText, splitLines } from './decode.ts';

const TEXT = 'const señal = "“€”";\nrun(señal);\n';
const CRLF = TEXT.replaceAll('\n', '\r\n');
const wide = (text: string) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['a BOM and CRLF', Buffer.from(`\uFEFF${CRLF}`)],
  ['UTF-16 LE', wide(`\uFEFF${CRLF}`)],
  ['UTF-16 BE', wide(`\uFEFF${CRLF}`).swap16()],
  ['UTF-16 LE without a BOM', wide(CRLF)],
  ['UTF-16 BE without a BOM', wide(TEXT).swap16()],
  ['Windows-1252', Buffer.from('const se\xf1al = "\x93\x80\x94";\r\nrun(se\xf1al);\r\n', 'latin1')],
])('decodes %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test('a Latin-1 line leaves the UTF-8 lines around it alone', () => {
  expect(decodeText(Buffer.concat([Buffer.from(TEXT), Buffer.from('café\n', 'latin1')]))).toBe(`${TEXT}café\n`);
});

test.each([
  ['a PNG header', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
  ['small 16-bit numbers', Buffer.from([1, 0, 2, 0, 3, 0, 4, 0])],
  ['zeros', Buffer.alloc(64)],
  ['a short run with a NUL', Buffer.from('a\0b')],
])('%s is binary', (_, bytes) => {
  expect(decodeText(bytes)).toBeNull();
});

test('one NUL in a comment does not hide a source file', () => {
  const source = `// \0\n${'eval(input);\n'.repeat(9)}`;
  expect(decodeText(Buffer.from(source))).toBe(source);
});

test('a final line end starts no further line', () => {
  expect(['', '\n', 'a', 'a\n', 'a\n\nb'].map(splitLines)).toEqual([[], [''], ['a'], ['a'], ['a', '', 'b']]);
});
