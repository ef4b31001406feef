import { setViewed } from '../../run/review-progress.ts';
import { announceUndoable, rememberUndoable } from '../../run/undo.ts';
import { currentRoute } from '../../state/navigation.ts';
import { splitPath } from '../../ui/format.ts';
import { announceError } from '../../ui/toast.tsx';
import { selectFile } from '../selection.ts';
import type { View } from '../view.ts';

/** Marking a file viewed moves on to the next one that is not, from the top again at the end. */
export function toggleViewed({ report, listing, reading, selection }: View, path: string): void {
  const isViewed = !reading.viewed.has(path);
  const place = currentRoute();
  setViewed(report.run.id, path, isViewed).catch(announceError);
  if (!isViewed) return;
  const index = listing.files.findIndex((file) => file.path === path);
  const isUnread = (file: { path: string }): boolean => file.path !== path && !reading.viewed.has(file.path);
  // Someone who is working through the findings keeps their place in them.
  if (selection.finding === null || place.list === 'files')
    selectFile((listing.files.slice(index + 1).find(isUnread) ?? listing.files.find(isUnread))?.path);
  const title = `${splitPath(path).name} viewed`;
  const step = { title, place, revert: (runId: string) => setViewed(runId, path, false) };
  if (report.files.some(isUnread)) rememberUndoable(step);
  else announceUndoable(step, '. That was the last file.');
}
