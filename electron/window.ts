import { join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { isOwnPage, START_URL } from './origin.ts';

export async function openWindow(Window: typeof BrowserWindow, dist: string): Promise<void> {
  const window = new Window({
    title: 'Gatehouse',
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    show: false,
    autoHideMenuBar: true,
    webPreferences: {
      preload: join(dist, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });
  window.once('ready-to-show', () => window.show());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => {
    // A reload is a navigation too.
    if (!isOwnPage(event.url)) event.preventDefault();
  });
  await window.loadURL(START_URL);
}
