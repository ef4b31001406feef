import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIRST_REPORTS, firstRepository, withFirstHistory } from '#testing/first-release.ts';

test('prune frees the space of old runs, and the last one reads as before', async () => {
  const cli = withFirstHistory(firstRepository());
  const prune = async (...flags: string[]) => (await cli.call(['prune', '--older-than', '0', ...flags])).stdout;
  const size = () => statSync(join(cli.home, 'history.sqlite')).size;
  expect(await prune('--keep', '0', '--dry-run')).toContain('Would remove 2 runs.');
  const before = size();
  expect(await prune('--keep', '0')).toMatch(/Removed 2 runs and freed [1-9]\d* KB/);
  expect(size()).toBeLessThan(before);
  expect(await cli.report(['show', 'last'])).toMatchObject(FIRST_REPORTS[0]);
});
