import { join } from 'node:path';
import { _electron, type ElectronApplication } from '@playwright/test';
import { findElectron } from '../cli/electron-binary.ts';
import { PROJECT_ROOT } from './support/host.ts';
import { reviewAcrossRestart } from './support/journey.ts';
import { test } from './support/test.ts';

const executablePath = findElectron(PROJECT_ROOT) ?? '';
const SKIP_REASON = 'Electron’s binary is not installed';

// The list reporter prints titles alone, so the title carries the reason too.
const title = `in Electron, a review and its decision outlive a restart${executablePath ? '' : ` (skipped: ${SKIP_REASON})`}`;

test.skip(!executablePath, SKIP_REASON);

test(title, async ({ folder, repository }) => {
  let app: ElectronApplication | undefined;
  const quit = async () => {
    await app?.close();
    app = undefined;
  };
  const open = async () => {
    const env = { ...process.env, GATEHOUSE_HOME: join(folder, 'data') };
    app = await _electron.launch({ executablePath, args: [PROJECT_ROOT, repository.path], env });
    return app.firstWindow();
  };
  await reviewAcrossRestart(repository, { open, quit }).finally(quit);
});
