import type { App, Task } from 'electron';
import type { RecentRepository } from '#core/model/repository.ts';

/** Windows refuses a longer description. */
const LONGEST_DESCRIPTION = 260;

export function jumpListTask({ name, path }: RecentRepository, program: string): Task {
  // Before the closing quote, the backslash of `C:\` would escape it.
  const quoted = `"${path.replace(/\\+$/, '$&$&')}"`;
  const description = path.slice(0, LONGEST_DESCRIPTION);
  return { title: name, description, program, arguments: quoted, iconPath: program, iconIndex: 0 };
}

/** The Dock's menu on macOS, and the jump list on Windows. Linux has neither. */
export function showRecentInSystem(app: App, recent: readonly RecentRepository[]): void {
  const existing = recent.filter(({ exists }) => exists);
  if (process.platform === 'darwin') {
    app.clearRecentDocuments();
    for (const { path } of existing.toReversed()) app.addRecentDocument(path);
  }
  // Windows lists a recent document only under the handler of its type, and for a folder that is Explorer.
  if (process.platform === 'win32' && app.isPackaged)
    app.setUserTasks(existing.map((repository) => jumpListTask(repository, process.execPath)));
}
