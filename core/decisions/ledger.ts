import type { RunFacts } from '../history/runs.ts';
import { SIGNED_GATES, type SignedGate } from '../model/approval.ts';
import { groupBy, memoizeWeakly } from '../model/collections.ts';
import type { Decision, DecisionAction } from '../model/decision.ts';
import { isAuthor, type Team } from '../model/team.ts';
import { inOrder, unsharedOf } from './order.ts';

const HOLDS = new Set<DecisionAction>(['confirmed', 'found']);

/** Each decision on a run asks for them again. */
const keptSubjectsOf = memoizeWeakly(subjectsOf);

/** Every decision that bears on one run: this machine's, the shared ones, and the carries written in a file. */
export class Ledger {
  readonly team: Team;
  readonly #facts: RunFacts;
  readonly #local: ReadonlyMap<string, Decision[]>;
  readonly #shared: Map<string, Decision[]>;
  readonly #written: Map<string, Decision[]>;
  readonly #decided: Set<string>;

  constructor(facts: RunFacts, local: ReadonlyMap<string, Decision[]>) {
    this.team = facts.team;
    this.#facts = facts;
    this.#local = local;
    this.#shared = groupBy(facts.shared.decisions, ({ subject }) => subject);
    this.#written = groupBy(facts.writtenCarries, ({ subject }) => subject);
    this.#decided = new Set([...local.keys(), ...this.#shared.keys(), ...this.#written.keys()]);
  }

  knows(subject: string | null): boolean {
    return subject !== null && this.#decided.has(subject);
  }

  /** The one that stands comes last. A written carry counts as the newest, until a decision answers it. */
  on(subject: string | null): Decision[] {
    if (subject === null || !this.knows(subject)) return [];
    const recorded = inOrder([...(this.#local.get(subject) ?? []), ...(this.#shared.get(subject) ?? [])]);
    const written = this.#written.get(subject) ?? [];
    return [...recorded, ...written.filter((carry) => !recorded.some(({ id }) => id === carry.id))];
  }

  /**
   * A shared file can name any action, so only the `fitting` ones count. Where leads are listed, an author cannot take
   * back what someone else held against their file.
   */
  counted(subject: string, file: string, fitting: readonly DecisionAction[]): Decision[] {
    let counted: Decision[] = [];
    let hold: Decision | undefined;
    for (const [index, decision] of this.on(subject).entries()) {
      const { action } = decision;
      if (!fitting.includes(action) && !(action === 'written' && index === 0)) continue;
      if (!this.isByAuthor(decision, file)) hold = HOLDS.has(action) ? decision : undefined;
      const standing = hold && action === 'open' ? hold : decision;
      counted = [...counted.filter((earlier) => earlier !== standing), standing];
    }
    return counted;
  }

  /** Always false where no leads are listed. */
  isByAuthor({ by }: Decision, file: string): boolean {
    return isAuthor(this.team, file, by);
  }

  /** Whether the standing decision has been made by authors alone. */
  lacksSecond(decisions: readonly Decision[], file: string): boolean {
    const action = decisions.at(-1)?.action;
    const agreeing = decisions.slice(decisions.findLastIndex((decision) => decision.action !== action) + 1);
    return this.team.leads.length > 0 && agreeing.every((decision) => this.isByAuthor(decision, file));
  }

  /** Those of this machine's decisions on the run that its folder of shared decisions lacks. */
  unshared(): Decision[] {
    const shared = new Set(this.#facts.shared.decisions.map(({ id }) => id));
    const decided = keptSubjectsOf(this.#facts).filter((subject) => this.#local.has(subject));
    return decided.flatMap((subject) => unsharedOf(this.#local.get(subject) ?? [], shared));
  }
}

// What is not a finding or a secret is known by a key. A key holds what the decision is bound to.

export function signOffKey({ run }: Pick<RunFacts, 'run'>, gate: SignedGate): string {
  return `sign/${gate}/${run.changeId}`;
}

export function tickKey({ run }: Pick<RunFacts, 'run'>, item: string): string {
  return `tick/${item}/${run.changeId}`;
}

export function keysOf(facts: Pick<RunFacts, 'run' | 'questions' | 'lockWindows'>): string[] {
  return [
    ...SIGNED_GATES.map((gate) => signOffKey(facts, gate)),
    ...facts.questions.map(({ id }) => tickKey(facts, id)),
    ...facts.lockWindows.map(({ key }) => key),
  ];
}

export function subjectsOf(facts: RunFacts): string[] {
  return [...[...facts.findings, ...facts.secrets].map(({ id }) => id), ...keysOf(facts)];
}
