import { contextBridge, ipcRenderer } from 'electron';
import { CONNECT_MESSAGE, ELECTRON_FLAG } from '#core/contract/transport.ts';

contextBridge.exposeInMainWorld(ELECTRON_FLAG, true);

// A port cannot cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === CONNECT_MESSAGE) ipcRenderer.postMessage(CONNECT_MESSAGE, null, [...ports]);
});
