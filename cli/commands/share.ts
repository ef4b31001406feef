import { builtInAnalyzers } from '#analyzers/built-in.ts';
import { count } from '#core/model/wording.ts';
import { share as writeDecisions } from '#core/sharing/share.ts';
import { onBranch } from '../deciding.ts';
import { printLines, say } from '../output.ts';

export function share(): Promise<number> {
  return onBranch(async ({ repository, history, runs }) => {
    const { written, problems } = await writeDecisions({ repository, history, analyzers: builtInAnalyzers }, runs);
    const next = `Wrote ${count(written.length, 'decision')}. Commit ${written.length === 1 ? 'it' : 'them'}, so that your team and CI see the same gates.`;
    printLines(written.length > 0 ? [...written, next] : ['No decision on this branch is left to share.']);
    for (const problem of problems) say(problem);
  });
}
