import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { temporaryFolder, temporaryRepository } from '#testing/temporary.ts';
import { rememberedUser } from './remembered-user.ts';

afterEach(() => vi.unstubAllEnvs());

/** A file that has only just changed is never relied on. */
async function settledEmail(root: string): Promise<string | undefined> {
  await setTimeout(50);
  return (await rememberedUser({ root }))?.email;
}

test('an identity is known without git until its settings change', async () => {
  const repository = temporaryRepository();
  expect(await settledEmail(repository.path)).toBe('reviewer@example.com');
  vi.stubEnv('PATH', temporaryFolder());
  expect(await settledEmail(repository.path)).toBe('reviewer@example.com');
  vi.unstubAllEnvs();
  repository.git('config', 'user.email', 'lead@example.com');
  expect((await rememberedUser({ root: repository.path }))?.email).toBe('lead@example.com');
});

test('an included file counts as soon as it appears', async () => {
  const repository = temporaryRepository();
  const included = join(temporaryFolder(), 'identity');
  repository.git('config', 'include.path', included);
  expect(await settledEmail(repository.path)).toBe('reviewer@example.com');
  writeFileSync(included, '[user]\n\temail = analyst@example.com\n');
  expect(await settledEmail(repository.path)).toBe('analyst@example.com');
});
