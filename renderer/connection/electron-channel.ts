import { CONNECT_MESSAGE } from '#core/contract/transport.ts';
import type { Channel } from './channel.ts';

export const electronChannel: Channel = (events) => {
  const { port1: near, port2: far } = new MessageChannel();
  near.addEventListener(
    'close',
    () => {
      events.closed();
      events.diagnosed('lost');
    },
    { once: true },
  );
  window.postMessage(CONNECT_MESSAGE, '*', [far]);
  events.opened(near);
  near.start();
};
