import { decodeByteString } from '../text/decode.ts';
import type { Repository } from './repository.ts';
import { git, splitFields } from './run.ts';

export type Tracking = 'tracked' | 'untracked' | 'ignored';

export async function trackedPaths(repository: Repository, signal: AbortSignal): Promise<string[]> {
  return splitFields(await git(repository, ['ls-files', '-z'], { signal })).map(decodeByteString);
}

export async function trackingOf(repository: Repository, path: string, signal: AbortSignal): Promise<Tracking> {
  const isListed = async (...flags: string[]): Promise<boolean> =>
    (await git(repository, ['ls-files', '-z', ...flags, '--', path], { signal })).length > 0;
  if (await isListed('--cached')) return 'tracked';
  return (await isListed('--others', '--ignored', '--exclude-standard')) ? 'ignored' : 'untracked';
}
