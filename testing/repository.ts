import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** File contents by path. `null` deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

/** Written as text, because thousands of tests would each start git once per setting. */
const SETTINGS = `[user]
\tname = Test Reviewer
\temail = reviewer@example.com
[commit]
\tgpgSign = false
[maintenance]
\tauto = false
`;

/** A real git repository for a test, on branch `main` and with no commits yet. */
export class TestRepository {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
    mkdirSync(path, { recursive: true });
    this.git('init', '--quiet', '--initial-branch=main');
    appendFileSync(join(path, '.git', 'config'), SETTINGS);
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.path, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
  }

  /** From now on, commits and decisions are those of `ROLE@example.com`. */
  actAs(role: string): void {
    const file = join(this.path, '.git', 'config');
    const others = readFileSync(file, 'utf8').replace(/^\[user\]\n(?:\t.*\n)*/m, '');
    writeFileSync(file, `${others}[user]\n\tname = Test ${role}\n\temail = ${role}@example.com\n`);
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const target = join(this.path, name);
      if (content === null) {
        rmSync(target);
      } else {
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, content);
      }
    }
  }

  /** Writes the files, commits everything and returns the commit's id. */
  commit(files: Files = {}, message = 'Change files'): string {
    this.write(files);
    this.git('add', '--all');
    const summary = this.git('-c', 'core.abbrev=no', 'commit', '--allow-empty', '--message', message);
    const [id] = /(?<= )[\da-f]{40,64}(?=\])/.exec(summary) ?? [];
    if (id === undefined) throw new Error(`Git named no commit: ${summary}`);
    return id;
  }
}
