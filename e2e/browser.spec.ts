import { reviewAcrossRestart } from './support/journey.ts';
import { test } from './support/test.ts';

test('in a browser, a review and its decision outlive a restart', async ({ page, host, repository }) => {
  await reviewAcrossRestart(repository, {
    async open() {
      await page.goto(await host.start(repository.path));
      return page;
    },
    quit: () => host.stop(),
  });
});
