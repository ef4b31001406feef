import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../model/errors.ts';
import type { Secret } from '../model/secret.ts';
import { formatSecretFinding, type FoundSecret } from './secret-finding.ts';

/** With these, a name stays within the 255 bytes that file systems allow. */
const LONGEST_PATH_SLUG = 150;
const LONGEST_RULE_SLUG = 60;

const FINDING_FILE = /^[a-z\d-]*--secret--[a-z\d-]*--\d+(?:-\d+)?\.md$/;

function slugOf(text: string, length: number): string {
  return (
    text
      .toLowerCase()
      .replaceAll(/[^a-z\d]+/g, '-')
      .slice(-length)
      .replaceAll(/^-|-$/g, '') || 'unnamed'
  );
}

/** The folder `findings`, with a file per found secret. */
export class FindingFiles {
  readonly #folder: string;
  readonly #template: string | undefined;
  readonly #written = new Set<string>();

  constructor(parent: string, template?: string) {
    this.#folder = join(parent, 'findings');
    this.#template = template;
  }

  write(secret: FoundSecret): { id: string; path: string } {
    const name = `${slugOf(secret.file, LONGEST_PATH_SLUG)}--secret--${slugOf(secret.rule, LONGEST_RULE_SLUG)}--${secret.line}`;
    let id = name;
    // Two values can share a line, and two paths a slug.
    for (let copy = 2; this.#written.has(`${id}.md`); copy++) id = `${name}-${copy}`;
    this.#written.add(`${id}.md`);
    const path = join(this.#folder, `${id}.md`);
    this.#inFolder(() => {
      // The rename replaces a link that stands there, where writing would follow it.
      const draft = `${path}.${process.pid}`;
      writeFileSync(draft, formatSecretFinding(secret, id, this.#template), { flag: 'wx' });
      renameSync(draft, path);
    });
    return { id, path };
  }

  /** Leaves the folder with these secrets alone, since an earlier run's file would read as a finding of this one. */
  replaceWith(secrets: readonly Secret[]): void {
    for (const secret of secrets) if (secret.verdict === 'found') this.write(secret);
    this.#inFolder(() => {
      const stale = readdirSync(this.#folder).filter((name) => FINDING_FILE.test(name) && !this.#written.has(name));
      for (const name of stale) rmSync(join(this.#folder, name));
    });
  }

  #inFolder(act: () => void): void {
    try {
      mkdirSync(this.#folder, { recursive: true });
      act();
    } catch (error) {
      throw new InputError(
        `Cannot write to ${this.#folder}: ${messageOf(error)}. Choose a folder that you can write to.`,
      );
    }
  }
}
