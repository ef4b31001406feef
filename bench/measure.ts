import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { columns } from '#core/reports/terminal.ts';

export interface Settings {
  /** An empty folder that is removed afterwards. */
  scratch: string;
  /** The repository whose code is used. */
  repo: string;
  commit: string | undefined;
  rounds: number;
}

export interface Contestant {
  name: string;
  /** Before each run, and not timed. */
  prepare?(): void;
  /** Does the work once, and throws where the result shows that it was not done. */
  run(): void | Promise<void>;
}

export interface Timing {
  name: string;
  /** Sorted. */
  milliseconds: number[];
}

const QUOTED_CHARACTERS = 4000;

/** Runs a program that exits with one of `statuses` when it has done its work. */
export function execute(
  command: readonly [string, ...string[]],
  options: { cwd: string; statuses: number[]; env?: NodeJS.ProcessEnv },
): SpawnSyncReturns<string> {
  const [program, ...args] = command;
  const env = { ...process.env, ...options.env };
  const result = spawnSync(program, args, { cwd: options.cwd, env, encoding: 'utf8', maxBuffer: 1 << 30 });
  if (options.statuses.includes(result.status ?? -1)) return result;
  const said = `${result.stdout}${result.stderr}`.slice(-QUOTED_CHARACTERS);
  throw new Error(`${command.slice(0, 2).join(' ')} ended with ${result.status ?? result.error}:\n${said}`);
}

/** Contestants take turns, so that a busy moment costs them all alike. The first round only warms the disk cache. */
export async function race(contestants: readonly Contestant[], rounds: number): Promise<Timing[]> {
  const timings = contestants.map(({ name }): Timing => ({ name, milliseconds: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contestant] of contestants.entries()) {
      contestant.prepare?.();
      const started = performance.now();
      await contestant.run();
      if (round > 0) timings[index]?.milliseconds.push(performance.now() - started);
    }
  }
  for (const { milliseconds } of timings) milliseconds.sort((a, b) => a - b);
  return timings;
}

export function medianOf({ milliseconds }: Timing): number {
  return milliseconds[Math.floor(milliseconds.length / 2)] ?? Number.NaN;
}

export function printTimings(timings: readonly Timing[], peer: string): void {
  const reference = timings.find(({ name }) => name === peer);
  const rows = timings.map((timing) => [
    timing.name,
    `${medianOf(timing).toFixed(0)} ms`,
    `${timing.milliseconds[0]?.toFixed(0)}–${timing.milliseconds.at(-1)?.toFixed(0)} ms`,
    reference ? `${(medianOf(timing) / medianOf(reference)).toFixed(2)}×` : '',
  ]);
  console.log(`${columns([['', 'median', 'range', `against ${peer}`], ...rows], '  ').join('\n')}\n`);
}

export function describeMachine(): string {
  return `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
}
