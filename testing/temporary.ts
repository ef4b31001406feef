import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Files, TestRepository } from './repository.ts';

/** An empty folder that is removed when the current test ends. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A repository that is removed when the current test ends. With `files`, they are its first commit. */
export function temporaryRepository(files?: Files): TestRepository {
  const repository = new TestRepository(join(temporaryFolder(), 'project'));
  if (files) repository.commit(files, 'Start');
  return repository;
}
