import { join } from 'node:path';
import type * as ElectronModule from 'electron';
import { builtInAnalyzers } from '#analyzers/built-in.ts';
import { CONNECT_MESSAGE } from '#core/contract/transport.ts';
import { homeFolder } from '#core/history/home.ts';
import { messageOf } from '#core/model/errors.ts';
import { readAsset } from '#core/service/assets.ts';
import { type Port, Service } from '#core/service/service.ts';
import { repositoryArgument, searchPath, unpacked } from './launch.ts';
import { isOwnPage, SCHEME } from './origin.ts';
import { openWindow } from './window.ts';

type Electron = Pick<typeof ElectronModule, 'app' | 'BrowserWindow' | 'dialog' | 'ipcMain' | 'protocol' | 'session'>;

/** The bundler puts every chunk directly in `dist`. */
const DIST = import.meta.dirname;

function portOf(port: ElectronModule.MessagePortMain): Port {
  return {
    postMessage: (frame) => port.postMessage(frame),
    close: () => port.close(),
    onClose: (listener) => port.on('close', listener),
    onFrame: (listener) => port.on('message', ({ data }) => listener(data as Parameters<typeof listener>[0])),
  };
}

function startService({ app, dialog, ipcMain }: Electron): void {
  const service = new Service({
    version: app.getVersion(),
    home: homeFolder(),
    repository: repositoryArgument(process.argv, app.isPackaged),
    analyzers: builtInAnalyzers,
    workerScript: unpacked(join(DIST, 'worker.js')),
    async pickFolder(title) {
      const { filePaths } = await dialog.showOpenDialog({ title, properties: ['openDirectory', 'createDirectory'] });
      return filePaths[0] ?? null;
    },
  });
  app.on('will-quit', () => service.close());
  ipcMain.on(CONNECT_MESSAGE, ({ ports: [port], senderFrame }) => {
    if (!port || !isOwnPage(senderFrame?.url)) return;
    service.connect(portOf(port));
    port.start();
  });
}

/** The one permission that the window has: its Copy buttons write text to the clipboard. */
const COPYING = 'clipboard-sanitized-write';

function serveRenderer({ protocol, session }: Electron): void {
  protocol.handle(SCHEME, async ({ url }) => {
    if (!isOwnPage(url)) return new Response(null, { status: 404 });
    const { body, status, headers } = await readAsset(join(DIST, 'renderer'), new URL(url).pathname);
    return new Response(body, { status, headers });
  });
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) => answer(permission === COPYING));
  session.defaultSession.setPermissionCheckHandler((_page, permission) => permission === COPYING);
}

export function startApp(electron: Electron): void {
  const { app, BrowserWindow, dialog, protocol } = electron;
  process.env.PATH = searchPath(process.platform, process.env.PATH);
  app.setPath('userData', join(homeFolder(), 'window'));
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  app.on('window-all-closed', () => app.quit());

  // Not awaited: Electron holds `ready` back until the entry module has finished loading.
  app
    .whenReady()
    .then(() => {
      startService(electron);
      serveRenderer(electron);
      return openWindow(BrowserWindow, DIST);
    })
    .catch((error: unknown) => {
      dialog.showErrorBox('Gatehouse could not start', messageOf(error));
      app.exit(1);
    });
}
