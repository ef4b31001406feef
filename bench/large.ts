import { setTimeout } from 'node:timers/promises';
import { count } from '#core/model/wording.ts';
import { columns } from '#core/reports/terminal.ts';
import { Workers } from '#core/service/workers.ts';
import { type Change, copyOf, editOnce, sampledChange, sourcesIn, variantsOf } from './changes.ts';
import { check, coldContestant, newHome, OXLINT, oxlint, runInWorker, WORKER } from './contestants.ts';
import { type Contestant, printTimings, race, type Settings } from './measure.ts';
import { peakMemoryDuring } from './memory.ts';

const LARGE_CHANGE = 2000;
const LARGE_REPOSITORY = 50_000;
const MAX_LARGE_ROUNDS = 3;
/** For a dismissed worker to end, so that its memory is not counted again. */
const PARTING_MS = 2000;

export async function scaling(settings: Settings): Promise<void> {
  const changes = [20, 200].map((size) => sampledChange(settings, size));
  console.log(`Cold checks of ten times the files: ${changes.map(({ description }) => description).join('; and ')}`);
  const contestants = changes.map((change) => coldContestant(`${change.files.length} files`, change, settings.scratch));
  printTimings(await race(contestants, settings.rounds), contestants[0]?.name ?? '');
}

/** In a worker that starts for it, since only the window is told of findings as they come. */
async function measureLargeRun({ repository }: Change, home: string): Promise<string[]> {
  const started = performance.now();
  const seconds = (): string => `${((performance.now() - started) / 1000).toFixed(1)} s`;
  const workers = new Workers(WORKER);
  const told: { findings?: string; stored?: string } = {};
  const scope = { mode: 'commit', commit: 'HEAD' } as const;
  const running = runInWorker(workers, { home, repository: repository.path, scope }, ({ type }) => {
    if (type === 'findings' || type === 'stored') told[type] ??= seconds();
  });
  const bytes = await peakMemoryDuring(running).finally(() => workers.close());
  await setTimeout(PARTING_MS);
  return [told.stored ?? '', told.findings ?? 'none', `${(bytes / 1e9).toFixed(2)} GB`];
}

export async function largeChange(settings: Settings): Promise<void> {
  const change = sampledChange(settings, LARGE_CHANGE);
  console.log(`A large change with an empty cache: ${change.description}`);
  const rows = [['', 'stored after', 'first findings', 'peak of all processes', OXLINT]];
  for (let round = 1; round <= Math.min(settings.rounds, MAX_LARGE_ROUNDS); round++) {
    const figures = await measureLargeRun(change, newHome(settings.scratch));
    const started = performance.now();
    await oxlint(change).run();
    rows.push([`round ${round}`, ...figures, `${((performance.now() - started) / 1000).toFixed(1)} s`]);
  }
  console.log(`${columns(rows, '  ').join('\n')}\n`);
}

const LABELS = 'export function labelOf(id: string) {\n  return { id };\n}\n';
const LABEL_USER = "import { labelOf } from './labels';\n\nexport const { id } = labelOf('total');\n";

/** One of its files comes to return null, so that callers are sought in the whole repository, as copies are. */
function smallChangeInLargeRepository(settings: Settings): Change {
  const { copy: repository, origin } = copyOf(settings);
  const sources = sourcesIn(repository);
  const files = ['labels.ts', ...[1, 2].map((third) => sources[Math.floor((third * sources.length) / 3)] ?? '')];
  const variants = LARGE_REPOSITORY - repository.git('ls-files', '-z').split('\0').length - 1;
  repository.commit({ ...variantsOf(repository, variants), 'labels.ts': LABELS, 'label-user.ts': LABEL_USER });
  repository.git('repack', '-adq', '--window=0');
  repository.write({ 'labels.ts': LABELS.replace('{\n', '{\n  if (!id) return null;\n') });
  files.slice(1).forEach((path, index) => editOnce({ repository }, path, index));
  // As any use of git would, this brings the index's stamps up to date.
  repository.git('status');
  const description = `${files.length} files, in ${count(variants, 'variant')} beside the project at ${origin}`;
  return { repository, files, description };
}

export async function largeRepository(settings: Settings): Promise<void> {
  const change = smallChangeInLargeRepository(settings);
  console.log(`A small change in a repository of ${count(LARGE_REPOSITORY, 'file')}: ${change.description}`);
  let home = '';
  let edits = change.files.length;
  const contestants: Contestant[] = [
    { name: 'first run', prepare: () => (home = newHome(settings.scratch)), run: () => check(change, home, []) },
    { name: 'second run', run: () => check(change, home, [], true) },
    {
      name: 'after one more edit',
      prepare: () => editOnce(change, change.files[1] ?? '', edits++),
      run: () => check(change, home, []),
    },
    oxlint(change),
  ];
  printTimings(await race(contestants, Math.min(settings.rounds, MAX_LARGE_ROUNDS)), OXLINT);
}
