import { mkdirSync, writeFileSync } from 'node:fs';
import { lstat, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const PREFIX = 'gatehouse-scratch-';
const OWNER = new RegExp(`^${PREFIX}(\\d+)-`);

/** Gives `work` a private folder (mode 0700) with these files, and removes it afterwards. Paths must stay inside. */
export async function withScratch<T>(
  files: [path: string, content: string][],
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const [folder] = await Promise.all([mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`)), sweepScratch()]);
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Removes the folders of processes that were killed. They hold text that is not masked. */
export async function sweepScratch(): Promise<void> {
  const abandoned = (await readdir(tmpdir())).filter((name) => {
    const owner = OWNER.exec(name)?.[1];
    return owner !== undefined && !isRunning(Number(owner));
  });
  // Another process may be sweeping too, and what fails now is tried again next time.
  await Promise.allSettled(abandoned.map((name) => removeIfOurs(join(tmpdir(), name))));
}

async function removeIfOurs(folder: string): Promise<void> {
  const { uid } = await lstat(folder);
  if (uid === (process.getuid?.() ?? uid)) await rm(folder, { recursive: true, force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'EPERM';
  }
}
