import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Every name, mode, time and byte below a folder. It follows no link. */
export function fingerprint(folder: string): unknown[] {
  return readdirSync(folder).map((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const content = stats.isDirectory() ? fingerprint(path) : stats.isFile() && readFileSync(path, 'base64');
    return [name, stats.mode, stats.mtimeMs, content];
  });
}
