import { resolve } from 'node:path';
import { openRepository } from '#core/git/repository.ts';
import { withHistory } from '../history.ts';
import { printLines } from '../output.ts';

export async function relocate(oldPath: string): Promise<number> {
  const repository = await openRepository('.');
  await withHistory('existing', (history) =>
    history.write(() => {
      // Only the user's word says that this is the same repository, and that is too little to run its commands on.
      history.trust.revokeAll(history.repositories.relocate(resolve(oldPath), repository));
    }),
  );
  printLines([`The runs and decisions of ${resolve(oldPath)} are now this repository’s. Trust must be given again.`]);
  return 0;
}
