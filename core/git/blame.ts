import type { Blame } from '../model/change.ts';
import type { Repository } from './repository.ts';
import { tryGit } from './run.ts';

const COMMIT_LENGTH = 12;
const ENTRY = /^([0-9a-f]{40,64}) \d+ (\d+).*\nauthor (.*)\nauthor-mail .*\nauthor-time (-?\d+)$/gm;

export interface BlameRequest {
  /** A commit, or `BASE..HEAD` where no line is older than the base: git then reads no further back. */
  revision: string;
  path: string;
  lines: readonly number[];
}

/** A commit may claim any time. One that no calendar has is left empty. */
function timeOf(seconds: number): string {
  const time = new Date(seconds * 1000);
  return Number.isNaN(time.getTime()) ? '' : time.toISOString();
}

/** By line. Empty where git cannot tell, as for a file that the commit lacks. */
export async function blameLines(
  repository: Repository,
  request: BlameRequest,
  signal: AbortSignal,
): Promise<Map<number, Blame>> {
  const ranges = request.lines.map((line) => `-L${line},${line}`);
  const args = [
    'blame',
    '--line-porcelain',
    '--no-textconv',
    '--no-ignore-revs-file',
    ...ranges,
    request.revision,
    '--',
    request.path,
  ];
  const { stdout } = await tryGit(repository, args, { signal });
  return new Map(
    [...stdout.toString().matchAll(ENTRY)].map(([, commit = '', line, author = '', seconds]) => [
      Number(line),
      { commit: commit.slice(0, COMMIT_LENGTH), author, authorTime: timeOf(Number(seconds)) },
    ]),
  );
}
