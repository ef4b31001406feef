import type { TrustRequest } from './trust.ts';

/** `timed-out` and `flooded` were killed by Gatehouse. */
export type Ending = 'exited' | 'timed-out' | 'flooded' | 'not-started';

export interface Log {
  text: string;
  /** How much the command wrote. Where `text` has less, a line in it marks the cut. */
  bytes: number;
}

/** The provenance of one command. */
export interface CommandRecord {
  kind: 'command';
  command: string;
  args: string[];
  /** What a shell was given to run, exactly as it was written. */
  script?: string;
  folder: string;
  /** ISO 8601, in UTC. */
  startedAt: string;
  durationMs: number;
  timeoutMs: number;
  ending: Ending;
  /** Null where a signal ended it, or it never started. */
  exitStatus: number | null;
  signal: string | null;
  /** The system's code for why it did not start, such as `ENOENT`. */
  startError: string | null;
  /** It closed its input before all of that was written. */
  isInputUnread: boolean;
  stdout: Log;
  stderr: Log;
}

/** A titled block of text or a table, on a probe or on a finding. */
export type Exhibit =
  | { kind: 'text'; title: string; text: string }
  | { kind: 'table'; title: string; columns: string[]; rows: string[][] };

/** What a probe leaves to show how it came to its result. All of it is plain text. */
export type ProbeEvidence = CommandRecord | Exhibit | ({ kind: 'untrusted' } & TrustRequest);

/** Ends a sentence that begins with the command's name. */
export function describeEnding({ ending, exitStatus, signal, startError, timeoutMs }: CommandRecord): string {
  if (ending === 'timed-out') return `was stopped after ${timeoutMs / 1000} s`;
  if (ending === 'flooded') return 'was stopped for writing too much';
  if (ending === 'not-started') return `could not be started (${startError})`;
  return exitStatus === null ? `was ended by ${signal}` : `exited with status ${exitStatus}`;
}

/** For reading, and for pasting into a POSIX shell. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function promptLine({ script, command, args }: CommandRecord): string {
  return `$ ${script ?? commandLine([command, ...args])}`;
}
