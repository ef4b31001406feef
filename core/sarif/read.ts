import { InputError } from '../model/errors.ts';
import type { TraceStep } from '../model/finding.ts';
import type { Observation } from '../review/analyzer.ts';
import { lineNumberOf, placer, withLackedFile } from '../review/outside.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { lineAt } from '../text/decode.ts';
import { parseSarif, type SarifLocation, type SarifLog, type SarifResult, type SarifRun, toolFailure } from './log.ts';
import { isFinding, meaningOf, textOf } from './meaning.ts';
import { PathFinder } from './paths.ts';

export interface SarifPlace {
  snapshot: Snapshot;
  /** Folders that stand for the repository's root in absolute paths. */
  roots: string[];
}

function traceOf(run: SarifRun, { codeFlows }: SarifResult, paths: PathFinder): TraceStep[] {
  const steps = codeFlows?.[0]?.threadFlows?.flatMap(({ locations }) => locations ?? []) ?? [];
  return steps.flatMap(({ location }, index) => {
    const { artifactLocation, region } = location?.physicalLocation ?? {};
    const { path } = paths.find(run, artifactLocation);
    const note = textOf(location?.message) || `Step ${index + 1}`;
    return path === null ? [] : [{ file: path, line: lineNumberOf(region?.startLine), note }];
  });
}

type Region = NonNullable<SarifLocation['physicalLocation']>['region'];

async function startLineOf(region: Region, path: string | null, { headTree }: Snapshot): Promise<number | null> {
  const { startLine, charOffset } = region ?? {};
  if (startLine || path === null || typeof charOffset !== 'number' || charOffset < 0) return startLine ?? null;
  return lineAt((await headTree.read(path)) ?? '', charOffset);
}

export async function observationsOf({ runs }: SarifLog, { snapshot, roots }: SarifPlace): Promise<Observation[]> {
  const paths = new PathFinder(
    (await snapshot.headTree.list()).map(({ path }) => path),
    roots,
  );
  const place = placer(snapshot);
  const observe = async (run: SarifRun, result: SarifResult): Promise<Observation> => {
    const { artifactLocation, region } = result.locations?.[0]?.physicalLocation ?? {};
    const { path, written } = paths.find(run, artifactLocation);
    const meaning = meaningOf(run, result);
    const what = withLackedFile(meaning.what, path, written);
    const line = await startLineOf(region, path, snapshot);
    const placed = await place({ file: path, line, endLine: region?.endLine }, what);
    return { ...meaning, ...placed, what, trace: traceOf(run, result, paths) };
  };
  return Promise.all(
    (runs ?? []).flatMap((run) => (run.results ?? []).filter(isFinding).map((result) => observe(run, result))),
  );
}

/** A log that is malformed, or whose tool failed, is an InputError. `name` is how errors call it. */
export async function readSarif(text: string, name: string, place: SarifPlace): Promise<Observation[]> {
  const log = parseSarif(text, name);
  const failure = toolFailure(log);
  if (failure !== null) throw new InputError(failure);
  return observationsOf(log, place);
}
