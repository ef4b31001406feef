import { isUtf8 } from 'node:buffer';

/** Like git, judge a file by its start. */
export const SNIFF_BYTES = 8000;

/** What Windows-1252 puts at 0x80 to 0x9f. Node 20's TextDecoder reads that encoding as plain Latin-1. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

/** Tab, line feed, vertical tab, form feed, carriage return and escape. */
const TEXT_CONTROLS = new Set([9, 10, 11, 12, 13, 27]);
const MAX_NOISE_SHARE = 0.02;

/** The text with LF line ends and no BOM, or null for binary content. */
export function decodeText(bytes: Uint8Array): string | null {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = buffer.subarray(0, SNIFF_BYTES);
  const wide = utf16Encoding(start);
  // One stray NUL must not hide a source file from review, so the rest has to look like noise too.
  if ((wide || start.includes(0)) && isNoise(new TextDecoder(wide ?? 'utf-8').decode(start))) return null;
  const text = wide ? new TextDecoder(wide).decode(buffer) : decodeNarrow(buffer);
  return text.replaceAll('\r\n', '\n');
}

/** UTF-8, else Windows-1252. Each line is judged alone, so one stray byte changes no other line. */
function decodeNarrow(bytes: Buffer): string {
  const text = isUtf8(bytes) ? bytes.toString() : bytes.toString('latin1').split('\n').map(decodeByteString).join('\n');
  return text.replace(/^(?:\uFEFF|ï»¿)/, '');
}

/** Decodes a string that holds one byte per character, such as a file name from git. */
export function decodeByteString(raw: string): string {
  if (!/[\u0080-\u00ff]/.test(raw)) return raw;
  const bytes = Buffer.from(raw, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return raw.replace(/[\u0080-\u009f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
}

/** The lines without their ends. A final line end starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** For one offset. Lines start at 1, and an offset below 0 is on the first. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(0, offset)).split('\n').length;
}

function utf16Encoding(start: Buffer): 'utf-16le' | 'utf-16be' | null {
  if (start.length < 2) return null;
  const mark = start.readUInt16BE(0);
  if (mark === 0xfffe) return 'utf-16le';
  if (mark === 0xfeff) return 'utf-16be';
  return start.length >= 4 && start.length % 2 === 0 && start.includes(0) ? guessByteOrder(start) : null;
}

/** In UTF-16, ASCII has a zero in every other byte. */
function guessByteOrder(start: Buffer): 'utf-16le' | 'utf-16be' | null {
  let lead = 0;
  for (let at = 0; at < start.length; at += 2) lead += Number(start[at + 1] === 0) - Number(start[at] === 0);
  if (Math.abs(lead) <= start.length / 8) return null;
  return lead > 0 ? 'utf-16le' : 'utf-16be';
}

function isNoise(text: string): boolean {
  let noise = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0xfffd || (code < 32 && !TEXT_CONTROLS.has(code))) noise++;
  }
  return noise > text.length * MAX_NOISE_SHARE;
}
