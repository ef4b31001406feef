import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workbench } from '#testing/review.ts';
import { openRepository } from '../git/repository.ts';
import { readState } from '../git/state.ts';
import { buildSample } from './build.ts';

test('the sample’s branch shows off what it is meant to', async () => {
  const bench = new Workbench();
  const root = join(bench.home, 'sample');
  await buildSample(root);
  const repository = await openRepository(root);
  const { suggestedScope: scope, user } = await readState(repository);
  expect([scope, user?.name]).toMatchObject([{ mode: 'range', base: 'main' }, 'Sample Reviewer']);

  const { findings, secrets, files } = await bench.review({}, { repository, scope });
  const blocking = findings.filter(({ blocks }) => blocks);
  expect(blocking.map(({ rule }) => rule).sort()).toEqual([
    'correctness/floating-promise',
    'data/locking-migration',
    'security/secret',
    'security/sql-injection',
    'structure/complexity',
  ]);
  const { trace } = blocking.find(({ rule }) => rule === 'security/sql-injection')!;
  expect(new Set(trace.map(({ file }) => file)).size).toBe(2);
  expect(findings.filter(({ confidence }) => confidence === 'suspected')).toHaveLength(1);
  expect(secrets.map(({ verdict }) => verdict).sort()).toEqual(['clean', 'found', 'undecided']);
  expect(files.filter(({ status }) => status === 'renamed')).toHaveLength(1);
});
