/**
 * How the window reaches the service. In both hosts the contract travels over a MessagePort.
 *
 * Electron: the preload sets `window[ELECTRON_FLAG]`. The window posts `CONNECT_MESSAGE` to itself with one end
 * of a MessageChannel, and the preload forwards that port to the main process.
 *
 * Browser: the window relays its port over a WebSocket at `SOCKET_PATH?token=…`. The token arrives in the
 * page's `?token=…`. `SESSION_PATH?token=…` answers 204 or 401, which tells a stopped host from a restarted one.
 */
export const ELECTRON_FLAG = 'gatehouseElectron';
export const CONNECT_MESSAGE = 'gatehouse:connect';
export const SOCKET_PATH = '/rpc';
export const SESSION_PATH = '/session';
export const TOKEN_PARAMETER = 'token';
