import { SESSION_PATH, SOCKET_PATH, TOKEN_PARAMETER } from '#core/contract/transport.ts';
import type { Channel } from './channel.ts';

const TOKEN_KEY = 'gatehouse.token';
const UNAUTHORISED = 401;

/** Tabs share the stored token, so opening a restarted host's address in one tab revives the others. */
function takeToken(): string {
  const address = new URL(location.href);
  const given = address.searchParams.get(TOKEN_PARAMETER);
  if (given !== null) {
    localStorage.setItem(TOKEN_KEY, given);
    address.searchParams.delete(TOKEN_PARAMETER);
    history.replaceState(null, '', address);
  }
  return localStorage.getItem(TOKEN_KEY) ?? '';
}

function addressOf(path: string, token: string): URL {
  const address = new URL(path, location.origin);
  address.searchParams.set(TOKEN_PARAMETER, token);
  return address;
}

function diagnose(token: string): Promise<'lost' | 'refused'> {
  return fetch(addressOf(SESSION_PATH, token), { cache: 'no-store' }).then(
    (response) => (response.status === UNAUTHORISED ? 'refused' : 'lost'),
    () => 'lost',
  );
}

export const browserChannel: Channel = (events) => {
  const token = takeToken();
  const address = addressOf(SOCKET_PATH, token);
  address.protocol = 'ws:';
  const socket = new WebSocket(address);
  socket.binaryType = 'arraybuffer';

  // A socket has a port's events, so only sending needs another name.
  const port = {
    addEventListener: socket.addEventListener.bind(socket),
    postMessage: (frame: string | Uint8Array<ArrayBuffer>) => socket.send(frame),
  };
  socket.addEventListener('open', () => events.opened(port));
  socket.addEventListener('close', () => {
    events.closed();
    void diagnose(token).then(events.diagnosed);
  });
};
