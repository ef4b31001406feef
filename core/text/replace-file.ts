import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A reader sees the old file or the new one, never a part. A link that stands at `path` is replaced, not followed. */
export function replaceFile(
  path: string,
  text: string,
  options: { mode?: number | undefined; flush?: boolean } = {},
): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, text, { ...options, flag: 'wx' });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
