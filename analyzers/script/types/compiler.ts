import type { API, Snapshot } from 'typescript/async';
import { bundledCompiler, type CompilerCommand, Connection } from './connection.ts';

export interface Running {
  connection: Connection;
  api: Promise<API>;
}

/** One compiler process, started on first use and again after it ends. */
export class Compiler {
  readonly #command: () => CompilerCommand;
  #running: Running | undefined;
  #kept: Snapshot[] = [];

  constructor(command = bundledCompiler) {
    this.#command = command;
  }

  start(): Running {
    if (this.#running?.connection.fault === null) return this.#running;
    const connection = new Connection(this.#command());
    const api = import('typescript/async').then(({ API }) => new API({ transport: connection }));
    this.#running = { connection, api };
    this.#kept = [];
    return this.#running;
  }

  /** The compiler reuses a parsed file only while a snapshot holds it, so those of the last run stay open. */
  async keep(snapshots: Snapshot[]): Promise<void> {
    if (snapshots.length === 0) return;
    const outdated = this.#kept;
    this.#kept = snapshots;
    // A compiler that has ended holds nothing.
    await Promise.allSettled(outdated.map((snapshot) => snapshot.dispose()));
  }
}
