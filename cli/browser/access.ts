import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TOKEN_PARAMETER } from '#core/contract/transport.ts';

export const LOOPBACK = '127.0.0.1';

const TOKEN_BYTES = 24;

/** Keeps out web pages and other users of this machine. Any of them can reach a loopback port. */
export class Access {
  readonly token = randomBytes(TOKEN_BYTES).toString('base64url');

  /** A foreign Host means a DNS name that was pointed at this machine, and a foreign Origin another site's page. */
  isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
    const ownHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
    return ownHosts.includes(host ?? '') && (origin === undefined || origin === `http://${host}`);
  }

  hasToken(url: URL): boolean {
    const [given, expected] = [Buffer.from(url.searchParams.get(TOKEN_PARAMETER) ?? ''), Buffer.from(this.token)];
    return given.length === expected.length && timingSafeEqual(given, expected);
  }
}
