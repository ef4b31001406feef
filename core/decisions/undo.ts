import type { StoredRun } from '../history/runs.ts';
import type { Decision } from '../model/decision.ts';
import { InputError } from '../model/errors.ts';
import { isSamePerson } from '../model/team.ts';
import { type Decider, type Motion, record } from './record.ts';

/** Takes back decisions that the same person made and that still stand. What stood before them stands again. */
export function undo(decider: Decider, run: StoredRun, ids: readonly string[]): Decision[] {
  const recorded = [...decider.history.decisions.bySubject(run.repositoryId).values()].flat();
  const byId = new Map(recorded.map((decision) => [decision.id, decision]));
  const motions = [...new Set(ids)].map((id): Motion => {
    const decision = byId.get(id);
    if (!decision || decision.action === 'closed') throw new InputError(`There is no decision ${id} to undo.`);
    if (!isSamePerson(decision.by, decider.by))
      throw new InputError(`${decision.by.name} made this decision, so only they can undo it.`);
    const { subject } = decision;
    return {
      run,
      subject,
      terms(ledger) {
        if (ledger.on(subject).at(-1)?.id === id) return { action: 'undone', supersedes: [id] };
        throw new InputError('A later decision has taken its place, so it cannot be undone.');
      },
    };
  });
  return record(decider, motions);
}
