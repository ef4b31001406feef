export type ConnectionStatus = 'connecting' | 'open' | 'lost' | 'refused';

interface ChannelEvents {
  opened: () => void;
  /** Pending calls will never be answered. */
  closed: () => void;
  /** Follows `closed`, once it is known whether the host is gone or no longer accepts the token. */
  diagnosed: (status: 'lost' | 'refused') => void;
}

/** Connects the far end of a MessageChannel to the service. */
export type Channel = (ports: { near: MessagePort; far: MessagePort }, events: ChannelEvents) => void;
