import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { temporaryFolder } from './temporary.ts';

export const BUILT_CLI = join(import.meta.dirname, '..', 'dist', 'gatehouse.js');

/** A folder for the PATH, with `gatehouse` in it. */
export function cliOnPath(): string {
  const folder = temporaryFolder();
  symlinkSync(BUILT_CLI, join(folder, 'gatehouse'));
  return folder;
}

export interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
}

export interface CallOptions {
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

/** The built command line, with a history of its own. */
export class Cli {
  readonly home = join(temporaryFolder(), 'home');
  readonly #cwd: string;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  call(args: string[], { cwd = this.#cwd, input = '', env }: CallOptions = {}): Promise<Outcome> {
    const options = { cwd, env: { ...process.env, GATEHOUSE_HOME: this.home, ...env }, maxBuffer: 1 << 28 };
    return new Promise((resolve) => {
      const child = execFile(process.execPath, [BUILT_CLI, ...args], options, (_error, stdout, stderr) =>
        resolve({ status: child.exitCode ?? -1, stdout, stderr }),
      );
      child.stdin?.on('error', () => child.stdin?.destroy()).end(input);
    });
  }

  /** `check` or `show`, as JSON. */
  async report(args: string[], options?: CallOptions): Promise<Report> {
    const { stdout, stderr } = await this.call([...args, '--format', 'json'], options);
    if (stdout === '') throw new Error(`No report was printed: ${stderr}`);
    return JSON.parse(stdout) as Report;
  }
}
