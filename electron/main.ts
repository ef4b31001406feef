// The only file that imports Electron: under Node, that import starts its download.
import { app, BrowserWindow, dialog, ipcMain, protocol, session } from 'electron';
import { startApp } from './app.ts';

startApp({ app, BrowserWindow, dialog, ipcMain, protocol, session });
