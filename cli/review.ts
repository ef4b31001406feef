import { constants } from 'node:os';
import type { Report } from '#core/model/run.ts';
import { type ReviewRequest, runReview } from '#core/review/run.ts';
import { say } from './output.ts';
import { runDescriber, withProgress } from './progress.ts';

const SIGNAL_STATUS_BASE = 128;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A signal lets the run end its processes and remove its temporary files. A second one ends it at once. */
export async function runUntilSignalled(
  request: Omit<ReviewRequest, 'signal' | 'emit'>,
): Promise<Report | NodeJS.Signals> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => interruption.abort(signal);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  const describe = runDescriber();
  try {
    const { report } = await withProgress('Reviewing', (show) =>
      runReview({ ...request, signal: interruption.signal, emit: (event) => show(describe(event)) }),
    );
    return report;
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    return interruption.signal.reason as NodeJS.Signals;
  }
}

/** Says so, and returns the status that a shell expects. */
export function cancelled(signal: NodeJS.Signals): number {
  say('Cancelled. Nothing was stored.');
  return SIGNAL_STATUS_BASE + constants.signals[signal];
}
