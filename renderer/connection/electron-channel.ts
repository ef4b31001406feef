import { CONNECT_MESSAGE } from '#core/contract/transport.ts';
import type { Channel } from './channel.ts';

export const electronChannel: Channel = ({ near, far }, events) => {
  near.addEventListener(
    'close',
    () => {
      events.closed();
      events.diagnosed('lost');
    },
    { once: true },
  );
  window.postMessage(CONNECT_MESSAGE, '*', [far]);
  events.opened();
};
