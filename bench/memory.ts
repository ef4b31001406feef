import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sum } from '#core/model/collections.ts';

const SAMPLE_MS = 200;

async function bytesBelow(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent: number | undefined): number =>
    sum(rows.filter((row) => row[1] === parent).map(([pid, , kilobytes = 0]) => kilobytes * 1024 + below(pid)));
  return below(root);
}

/** The most memory that the processes which this one started, and all below them, held at once. It needs `ps`. */
export async function peakMemoryDuring(work: Promise<unknown>): Promise<number> {
  const samples: Promise<number>[] = [];
  const timer = setInterval(() => samples.push(bytesBelow(process.pid)), SAMPLE_MS);
  await work.finally(() => clearInterval(timer));
  return Math.max(await bytesBelow(process.pid), ...(await Promise.all(samples)));
}
