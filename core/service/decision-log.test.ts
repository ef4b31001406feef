import { expect, test } from 'vitest';
import { Workbench } from '#testing/review.ts';
import { SWALLOWS } from '#testing/team.ts';
import { removeRuns } from '../history/prune.ts';
import { decisionLog } from './decision-log.ts';

test('each decision names what it was made on, also once its runs are deleted', async () => {
  const bench = new Workbench();
  const first = await bench.review({ 'a.js': SWALLOWS });
  await bench.decide(first, first.findings[0]!.id);
  await bench.approve(first, { type: 'sign', gate: 'review-judgement' });
  const second = await bench.review({ 'b.txt': 'More.\n' });
  const log = () =>
    decisionLog(bench.history, 1, [{ id: 'correctness/swallowed-exception', title: 'Swallowed exception' }]);

  const targets = [
    { kind: 'change', title: 'Judgement gate' },
    { kind: 'finding', title: 'Swallowed exception', place: { file: 'a.js' } },
  ];
  expect(log()).toMatchObject([
    { target: targets[0], run: { id: first.run.id } },
    { target: targets[1], run: { id: second.run.id } },
  ]);
  removeRuns(bench.history, [first.run.id, second.run.id]);
  expect(log()).toMatchObject(targets.map((target) => ({ target, run: null })));
});
