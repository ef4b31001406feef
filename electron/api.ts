import type * as ElectronModule from 'electron';

/** The parts of Electron that the main process uses. They are passed in, so that all else loads under Node. */
export type Electron = Pick<
  typeof ElectronModule,
  'app' | 'BrowserWindow' | 'dialog' | 'ipcMain' | 'Menu' | 'protocol' | 'screen' | 'session'
>;
