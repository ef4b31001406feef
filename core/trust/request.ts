import { createHash } from 'node:crypto';
import type { TrustRequest } from '../model/trust.ts';
import { decodeText } from '../text/decode.ts';

const MAX_SHOWN_BYTES = 256 * 1024;

/** A file, or a command as text. */
export interface Pinned {
  path: string;
  bytes: Buffer;
  isExecutable?: boolean;
}

function digestOf(parts: readonly Pinned[]): string {
  const hash = createHash('sha256');
  for (const { path, bytes, isExecutable = false } of parts) {
    // Git changes line ends on checkout, and that is no edit.
    const content = bytes.includes(0)
      ? bytes
      : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    hash.update(JSON.stringify([path, isExecutable, content.length])).update(content);
  }
  return hash.digest('hex');
}

/** `parts` are all that decides what would be run. */
export function trustRequest(title: string, parts: readonly Pinned[]): TrustRequest {
  return {
    title,
    digest: digestOf(parts),
    parts: parts.map(({ path, bytes }) => ({
      name: path,
      bytes: bytes.length,
      text: bytes.length > MAX_SHOWN_BYTES ? null : decodeText(bytes),
    })),
  };
}
