// The only file of the main process that imports Electron: under Node, that import starts its download.
import { app, BrowserWindow, dialog, ipcMain, Menu, protocol, screen, session } from 'electron';
import { startApp } from './app.ts';

// The bundler puts every entry directly in `dist`.
startApp({ app, BrowserWindow, dialog, ipcMain, Menu, protocol, screen, session }, import.meta.dirname);
