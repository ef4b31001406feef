import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import launchEditor from 'launch-editor';
import { InputError } from '../model/errors.ts';
import type { RunInfo } from '../model/run.ts';

/** The library reports failure alone, so an editor counts as started once it has not failed for this long. */
const START_MS = 400;

export async function openInEditor({ repository }: RunInfo, path: string, line: number): Promise<void> {
  if (!repository) throw new InputError('This patch was reviewed without a repository, so there is no file to open.');
  const file = join(repository.path, path);
  const inside = relative(repository.path, file);
  if (inside.split(/[/\\]/)[0] === '..' || isAbsolute(inside) || !existsSync(file)) {
    throw new InputError(`${path} is not in the work tree of ${repository.name}.`);
  }
  const failure = new Promise<string>((resolve) => {
    launchEditor(`${file}:${line}`, (_file: string, cause: string | null) => resolve(cause ?? 'None is running.'));
  });
  const cause = await Promise.race([failure, setTimeout(START_MS, null)]);
  if (cause === null) return;
  throw new InputError(
    `No editor could be started. ${cause} Set LAUNCH_EDITOR or VISUAL to its command, such as \`code\`.`,
  );
}
