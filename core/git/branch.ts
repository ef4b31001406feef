import { type GitPlace, tryGit } from './run.ts';

/** Null on a detached HEAD. */
export async function currentBranch(place: GitPlace): Promise<string | null> {
  return branchName((await tryGit(place, ['symbolic-ref', '--quiet', 'HEAD'])).stdout.toString());
}

/** The local or remote branch that a ref names, if it names one. */
export async function branchNamedBy(place: GitPlace, ref: string): Promise<string | null> {
  const { stdout } = await tryGit(place, ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', ref]);
  return branchName(stdout.toString());
}

export function branchName(fullRef: string): string | null {
  return /^refs\/(?:heads|remotes)\/(.+)/.exec(fullRef)?.[1] ?? null;
}
