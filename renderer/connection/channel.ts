export type ConnectionStatus = 'connecting' | 'open' | 'lost' | 'refused';

interface ChannelEvents {
  opened: (port: Pick<MessagePort, 'addEventListener' | 'postMessage'>) => void;
  /** Pending calls will never be answered. */
  closed: () => void;
  /** Follows `closed`, once it is known whether the host is gone or no longer accepts the token. */
  diagnosed: (status: 'lost' | 'refused') => void;
}

/** Opens a port to the service. */
export type Channel = (events: ChannelEvents) => void;
