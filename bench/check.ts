import { Workers } from '#core/service/workers.ts';
import { editOnce, smallChange } from './changes.ts';
import { check, coldContestant, eslint, newHome, OXLINT, oxlint, runInWorker, WORKER } from './contestants.ts';
import { type Contestant, printTimings, race, type Settings } from './measure.ts';

export async function coldCheck(settings: Settings): Promise<void> {
  const change = smallChange(settings);
  console.log(`A cold check with every rule, beside linters with five: ${change.description}`);
  const contestants = [coldContestant('gatehouse check', change, settings.scratch), oxlint(change), eslint(change)];
  printTimings(await race(contestants, settings.rounds), OXLINT);
}

/** Both have the change uncommitted, as its author does, and a copy of their own. */
export async function warmCheck(settings: Settings): Promise<void> {
  const [still, edited] = [smallChange(settings), smallChange(settings)];
  for (const { repository } of [still, edited]) {
    repository.git('reset', '--quiet', 'HEAD~1');
    repository.git('status');
  }
  console.log(`The same change again, and in the open window after one edit: ${still.description}`);
  const home = newHome(settings.scratch);
  check(still, home, []);
  const workers = new Workers(WORKER);
  let edits = 0;
  const contestants: Contestant[] = [
    { name: 'check, nothing changed', run: () => check(still, home, [], true) },
    {
      name: 'the window, one edit',
      prepare: () => editOnce(edited, edited.files[edits % edited.files.length] ?? '', edits++),
      run: () => runInWorker(workers, { home, repository: edited.repository.path, scope: { mode: 'head' } }),
    },
    oxlint(still),
  ];
  printTimings(await race(contestants, settings.rounds).finally(() => workers.close()), OXLINT);
}
