import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { TestRepository } from '#testing/repository.ts';
import { FIRST_COMMIT } from './changes.ts';
import { Host } from './host.ts';

interface Fixtures {
  folder: string;
  repository: TestRepository;
  host: Host;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  folder: async ({}, provide) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-e2e-')));
    await provide(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  repository: async ({ folder }, provide) => {
    const repository = new TestRepository(join(folder, 'shop'));
    repository.commit(FIRST_COMMIT, 'Start the shop');
    await provide(repository);
  },

  host: async ({ folder }, provide) => {
    const host = new Host(folder);
    await provide(host);
    await host.stop();
  },

  /** Any test fails on an uncaught error, a breach of the content security policy, or a request to another host. */
  page: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => new URL(request.url()).hostname !== '127.0.0.1' && faults.push(request.url()));
    await provide(page);
    expect(faults).toEqual([]);
  },
});

export function writeScript(path: string, body: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}
