/** Carries a `HostMessage` from the main process to the preload. */
export const HOST_CHANNEL = 'gatehouse:host';
