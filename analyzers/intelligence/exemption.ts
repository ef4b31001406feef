import type { Config } from '#core/config/config.ts';
import { roleOf } from '#core/snapshot/role.ts';
import type { SnapshotFile } from '#core/snapshot/snapshot.ts';

/**
 * The files that the change itself takes out of the rules' sight, now or from the next change on: by a header, a name,
 * a folder or long lines that say "generated", or by a move to a path that the policy leaves out. No rule can tell
 * whether that is honest.
 */
export async function newlyExempt(files: readonly SnapshotFile[], { ignore }: Config): Promise<string[]> {
  const isIgnored = ignore.length > 0 ? (await import('#core/config/ignore.ts')).ignoreMatcher(ignore) : () => false;
  const wasExempt = ({ status, path, oldPath, before }: SnapshotFile): boolean =>
    isIgnored(oldPath ?? path) || (status !== 'added' && roleOf(oldPath ?? path, before) === 'generated');
  const isExempt = ({ path, oldPath, after, role }: SnapshotFile): boolean =>
    roleOf(path, after) === 'generated' || (oldPath !== null && (role === 'generated' || role === 'ignored'));
  return files.filter((file) => file.after !== null && isExempt(file) && !wasExempt(file)).map(({ path }) => path);
}
