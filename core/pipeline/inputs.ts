import { BRIEF_PATH } from '../config/config.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';

/** Where a pipeline keeps a folder for each of its runs. */
export const RUNS_FOLDER = '.devteam/runs';

/** The part of such a folder that Gatehouse writes. */
export const OWN_FOLDER = 'code-analyst';
export const HANDOFF_PATH = `${OWN_FOLDER}/handoff.json`;

/** A file that a run reads beside the change. Its text is not masked. */
export interface InputDocument {
  /** Its path in the repository where it lies there, and else as the user gave it. */
  name: string;
  /** Null where it is not text. */
  text: string | null;
}

interface LastHandoff {
  round: number;
  isRejected: boolean;
  changeId: string | null;
  /** By id, the round since which each blocker has blocked. Null where the handoff does not tell its blockers apart. */
  blockedSince: ReadonlyMap<string, number> | null;
}

export interface RunInputs {
  /** Where the run's own files go, relative to the repository. It is no part of the reviewed content. */
  outFolder?: string | undefined;
  briefs: InputDocument[];
  rollbackNotes: InputDocument[];
  /** Each `files.md`. */
  fileLists: InputDocument[];
  lastHandoff: LastHandoff | null;
  /** The flags that give another command the same briefs. */
  flags: string[];
  notes: string[];
}

export const NO_INPUTS: RunInputs = {
  briefs: [],
  rollbackNotes: [],
  fileLists: [],
  lastHandoff: null,
  flags: [],
  notes: [],
};

/** Another brief adds to the repository's own and never replaces it, so that a change cannot bring a laxer one. */
export async function withOwnBrief(inputs: RunInputs, { policyTree }: Snapshot): Promise<RunInputs> {
  const text = await policyTree.read(BRIEF_PATH);
  // One that is there but is no text must fail its probe.
  const own = text !== null || (await policyTree.filesAt(BRIEF_PATH)).length > 0 ? [{ name: BRIEF_PATH, text }] : [];
  return { ...inputs, briefs: [...own, ...inputs.briefs] };
}

/** The round of a run that has no history: the next, if the last one was rejected and the change is another by now. */
export function roundAfter(last: RunInputs['lastHandoff'] | undefined, changeId: string): number {
  return last ? last.round + Number(last.isRejected && last.changeId !== changeId) : 1;
}

/** The round in which a finding came up, for a run that has no history. With nothing to tell, it is the first. */
export function firstRoundAfter(last: RunInputs['lastHandoff'] | undefined, id: string, round: number): number {
  return last?.blockedSince ? Math.min(round, last.blockedSince.get(id) ?? last.round + 1) : 1;
}

/** In a pipeline's run, each author has a folder. Any other `files.md` stands for its unnamed author. */
export function writerOf({ name }: InputDocument): string {
  return new RegExp(`${RUNS_FOLDER}/[^/]+/([^/]+)/[^/]+$`).exec(name.replaceAll('\\', '/'))?.[1] ?? name;
}
