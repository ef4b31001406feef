import { type ChildProcess, fork } from 'node:child_process';
import { on } from 'node:events';
import { InputError } from '../model/errors.ts';
import type { RunEvent } from '../model/run.ts';
import { sweepScratch } from '../snapshot/scratch.ts';
import type { FromWorker, RunOrder } from './worker-messages.ts';

/** How long a cancelled worker has to end its own processes before it is killed. */
const GRACE_MS = 1500;

function dismiss(worker: ChildProcess): void {
  if (worker.connected) worker.disconnect();
  setTimeout(() => worker.kill('SIGKILL'), GRACE_MS).unref();
}

function failureOf({ message, isBadInput }: Extract<FromWorker, { type: 'error' }>): Error {
  return isBadInput ? new InputError(message) : new Error(message);
}

/** Runs reviews in child processes, so that the host never stalls. One stays warm between runs. */
export class Workers {
  readonly #script: string;
  readonly #all = new Set<ChildProcess>();
  #idle: ChildProcess | null;

  constructor(script: string) {
    this.#script = script;
    this.#idle = this.#start();
  }

  /** Aborting the signal, or leaving the loop early, cancels the run. */
  async *run(order: RunOrder, signal: AbortSignal | undefined): AsyncGenerator<RunEvent> {
    const worker = this.#take();
    let isFinished = false;
    try {
      const messages = on(worker, 'message', { signal, close: ['disconnect'] }) as AsyncIterable<[FromWorker]>;
      worker.send(order);
      for await (const [message] of messages) {
        isFinished = message.type !== 'event';
        if (message.type === 'error') throw failureOf(message);
        if (message.type === 'done') return;
        yield message.event;
      }
      throw new Error('The analysis process ended before the run did. Nothing was stored; run it again.');
    } finally {
      if (isFinished && this.#idle === null) this.#idle = worker;
      else dismiss(worker);
    }
  }

  close(): void {
    for (const worker of this.#all) dismiss(worker);
  }

  #take(): ChildProcess {
    const idle = this.#idle;
    this.#idle = null;
    return idle?.connected ? idle : this.#start();
  }

  #start(): ChildProcess {
    const worker = fork(this.#script, {
      // Electron would take a reviewed file named `x.asar` for a folder.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#all.add(worker);
    worker.on('error', () => dismiss(worker));
    worker.on('exit', (_status, signal) => {
      this.#all.delete(worker);
      // A killed worker could not remove its temporary files, and they are not masked.
      if (signal !== null) void sweepScratch();
    });
    return worker;
  }
}
