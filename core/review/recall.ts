import type { Cache, IsClean } from '../cache/cache.ts';
import { type Footprint, isCurrent, takeFootprint } from '../cache/footprint.ts';
import type { AnalysisContext, Observation } from './analyzer.ts';
import type { Masker } from './masking.ts';
import type { PlannedAnalyzer, ProbeResult } from './probes.ts';

/** All that a pure analyzer made of a change. */
interface Kept {
  results: ProbeResult[];
  footprint: Footprint | null;
}

/** All that a pure analyzer's results follow from, but for the build and the disk. */
function nameOf({ snapshot, config }: AnalysisContext): string {
  const files = snapshot.files.map(({ before: _before, after: _after, ...described }) => described);
  return JSON.stringify([snapshot.contentId, snapshot.checkout?.root, snapshot.isMerging, files, config]);
}

function everyText(value: unknown, holds: IsClean): boolean {
  if (typeof value === 'string') return holds(value);
  return typeof value !== 'object' || value === null || Object.values(value).every((each) => everyText(each, holds));
}

/** A rule has code and examples beside these. */
function plainResults(results: readonly ProbeResult[]): ProbeResult[] {
  const rules = new Map<Observation['rule'], Observation['rule']>();
  const plain = (observation: Observation): Observation => {
    const { id, title, category, severity, why } = observation.rule;
    const rule = rules.get(observation.rule) ?? { id, title, category, severity, why };
    rules.set(observation.rule, rule);
    return { ...observation, rule };
  };
  return results.map(({ observations, baseline, filesRead: _filesRead, ...result }) => ({
    ...result,
    observations: observations.map(plain),
    baseline: baseline?.map(plain) ?? null,
  }));
}

/** Keeps the results of pure analyzers, and gives them back to a run of the same change. */
export class Recall {
  readonly #context: AnalysisContext;
  readonly #cache: Cache;
  readonly #startedAt: Date;
  readonly #name: string;
  /** By analyzer. */
  readonly #kept: Map<string, Kept>;

  constructor(context: AnalysisContext, cache: Cache, startedAt: Date) {
    this.#context = context;
    this.#cache = cache;
    this.#startedAt = startedAt;
    this.#name = nameOf(context);
    this.#kept = (cache.results.read(this.#name) as Map<string, Kept> | null) ?? new Map<string, Kept>();
  }

  async resultsOf({ analyzer }: PlannedAnalyzer): Promise<ProbeResult[] | null> {
    const kept = analyzer.isPure ? this.#kept.get(analyzer.id) : undefined;
    const { checkout } = this.#context.snapshot;
    const isStale = kept?.footprint && checkout && !(await isCurrent(kept.footprint, checkout));
    return kept && !isStale ? kept.results : null;
  }

  /** Takes the results of the pure analyzers that ran. */
  async keep(fresh: ReadonlyMap<string, ProbeResult[]>, masker: Masker): Promise<void> {
    if (!this.#cache.isWritable) return;
    let hasGrown = false;
    for (const [id, results] of fresh) {
      const kept = await this.#keepable(results, masker);
      if (kept) this.#kept.set(id, kept);
      hasGrown ||= kept !== null;
    }
    if (hasGrown) this.#cache.results.write(this.#name, this.#kept);
    this.#cache.saveIndexes((text) => masker.text(text) === text);
  }

  async #keepable(ran: ProbeResult[], masker: Masker): Promise<Kept | null> {
    const isRepeatable = ran.every(({ probe, filesRead }) => probe.status === 'ran' && filesRead !== 'unknown');
    const results = plainResults(ran);
    if (!isRepeatable || (await this.#mayHoldSecret(results, masker))) return null;
    const { checkout } = this.#context.snapshot;
    const read = new Set(ran.map(({ filesRead }) => filesRead).filter((paths) => Array.isArray(paths)));
    if (read.size === 0 || !checkout) return { results, footprint: null };
    const footprint = await takeFootprint(checkout, [...read].flat(), this.#startedAt);
    return footprint && { results, footprint };
  }

  /** The masker knows the values in the changed files. One in another file is known only with that file at hand. */
  async #mayHoldSecret(results: ProbeResult[], masker: Masker): Promise<boolean> {
    if (!everyText(results, (text) => masker.text(text) === text)) return true;
    const { files, headTree } = this.#context.snapshot;
    const quoted = new Set(results.flatMap(({ observations }) => observations.map(({ file }) => file)));
    for (const { path } of files) quoted.delete(path);
    const verdicts = [...quoted].map(async (path) => {
      const text = (await headTree.read(path)) ?? '';
      return masker.file(path, text) !== text;
    });
    return (await Promise.all(verdicts)).includes(true);
  }
}
