import { isRuleOn } from '#core/config/config.ts';
import type { AnalysisContext } from '#core/review/analyzer.ts';
import type { Snapshot, SnapshotFile } from '#core/snapshot/snapshot.ts';
import type { Side } from '../shared/changes.ts';
import { Checker } from './check.ts';
import { type Examination, examineChanged } from './examine.ts';
import { loadParser } from './parse.ts';
import type { ScriptRule } from './rule.ts';

interface RunCache {
  context: AnalysisContext;
  checker: Checker;
  before: Map<SnapshotFile, Examination>;
  after: Map<SnapshotFile, Examination>;
}

/** Parses each version of a changed file once in a run, whichever analyzer asks first, and keeps no tree. */
export class Examiner {
  readonly rules: ScriptRule[];
  readonly #runs = new WeakMap<Snapshot, RunCache>();

  constructor(rules: ScriptRule[]) {
    this.rules = rules;
  }

  enabledRules({ config }: AnalysisContext): ScriptRule[] {
    return this.rules.filter((rule) => isRuleOn(config, rule.id));
  }

  async examine(context: AnalysisContext, file: SnapshotFile, side: Side): Promise<Examination> {
    const parser = await loadParser();
    const run = this.#cacheOf(context);
    const examination = run[side].get(file) ?? examineChanged(parser, run.checker, file, side);
    run[side].set(file, examination);
    return this.#applicable(examination, context);
  }

  /** The tree is listed only once a rule that requires a folder has found something. */
  async #applicable(examination: Examination, { snapshot }: AnalysisContext): Promise<Examination> {
    let { observations } = examination;
    for (const { id, requiresFolder } of this.rules) {
      if (requiresFolder === undefined || !observations.some(({ rule }) => rule.id === id)) continue;
      const hasFolder = (await snapshot.headTree.list()).some(({ path }) => path.startsWith(requiresFolder));
      if (!hasFolder) observations = observations.filter(({ rule }) => rule.id !== id);
    }
    return { ...examination, observations };
  }

  /** The base's questions are rarely put, so an examination that has some is not kept, and with it no tree. */
  async outline(context: AnalysisContext, file: SnapshotFile, side: Side): Promise<Examination> {
    const examination = await this.examine(context, file, side);
    if (side === 'before' && examination.inquiries.length > 0) this.#cacheOf(context).before.delete(file);
    return examination;
  }

  #cacheOf(context: AnalysisContext): RunCache {
    const known = this.#runs.get(context.snapshot);
    if (known?.context.config === context.config) return known;
    const run = { context, checker: new Checker(this.enabledRules(context)), before: new Map(), after: new Map() };
    this.#runs.set(context.snapshot, run);
    return run;
  }
}
