import { join } from 'node:path';
import type { MessagePortMain, Session } from 'electron';
import { CONNECT_MESSAGE } from '#core/contract/transport.ts';
import { readAsset } from '#core/service/assets.ts';
import type { Port, Service } from '#core/service/service.ts';
import type { Electron } from './api.ts';
import { isOwnPage, SCHEME } from './origin.ts';

/** The one permission that the window has: its Copy buttons write text to the clipboard. */
const COPYING = 'clipboard-sanitized-write';

function portOf(port: MessagePortMain): Port {
  return {
    postMessage: (frame) => port.postMessage(frame),
    close: () => port.close(),
    onClose: (listener) => port.on('close', listener),
    onFrame: (listener) => port.on('message', ({ data }) => listener(data as Parameters<typeof listener>[0])),
  };
}

function restrict(session: Session): void {
  session.setPermissionRequestHandler((_page, permission, answer) => answer(permission === COPYING));
  session.setPermissionCheckHandler((_page, permission) => permission === COPYING);
  // A session downloads a dictionary for each of its languages, even where no page checks spelling.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
}

/** Gives the window its files and its service, and nothing else. */
export function serveWindow({ ipcMain, protocol, session }: Electron, service: Service, dist: string): void {
  restrict(session.defaultSession);
  protocol.handle(SCHEME, async ({ url }) => {
    if (!isOwnPage(url)) return new Response(null, { status: 404 });
    const { body, status, headers } = await readAsset(join(dist, 'renderer'), new URL(url).pathname);
    return new Response(body, { status, headers });
  });
  ipcMain.on(CONNECT_MESSAGE, ({ ports: [port], senderFrame }) => {
    if (!port || !isOwnPage(senderFrame?.url)) return;
    service.connect(portOf(port));
    port.start();
  });
}
