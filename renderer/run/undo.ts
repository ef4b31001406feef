import { explainFailure } from '../connection/client.ts';
import { currentRoute, replaceRoute, useRoute } from '../state/navigation.ts';
import type { Route } from '../state/route.ts';
import { createStore, useStore } from '../state/store.ts';
import { announce } from '../ui/toast.tsx';

const STEPS_KEPT = 100;

export interface Undoable {
  /** What was done, such as "S1-01 dismissed". */
  title: string;
  /** Where the reader was, and is taken back to. */
  place: Route;
  /** Takes the run that is in view by then. */
  revert: (runId: string) => Promise<unknown>;
}

const steps = createStore<readonly Undoable[]>([]);
let undoing = Promise.resolve();

function lastIn(all: readonly Undoable[], { repo }: Route): Undoable | undefined {
  return all.findLast(({ place }) => place.repo === repo);
}

export function useUndoable(): Undoable | undefined {
  return lastIn(useStore(steps), useRoute());
}

async function undoOne(): Promise<void> {
  const step = lastIn(steps.get(), currentRoute());
  const { run = step?.place.run } = currentRoute();
  if (!step || run === undefined) return announce('There is nothing to undo');
  // One that cannot be undone must not stand in the way of those before it.
  steps.set(steps.get().filter((other) => other !== step));
  try {
    await step.revert(run);
    replaceRoute({ ...step.place, run });
    return announce(`Undone: ${step.title}`);
  } catch (error) {
    return announce(explainFailure(error), 'bad');
  }
}

/** Quick presses take their turns. */
export function undoLast(): void {
  undoing = undoing.then(undoOne);
}

export function rememberUndoable(step: Undoable): void {
  steps.set([...steps.get(), step].slice(-STEPS_KEPT));
}

/** Says what was done, and offers to take it back. */
export function announceUndoable(step: Undoable, consequence = ''): void {
  rememberUndoable(step);
  announce(step.title + consequence, 'good', { label: 'Undo', command: 'undo', take: undoLast });
}
