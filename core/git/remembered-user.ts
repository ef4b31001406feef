import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Person } from '../model/decision.ts';
import { readUser } from './identity.ts';
import { git, type GitPlace } from './run.ts';

/** A file system's clock runs behind by up to a tick. */
const CLOCK_TICK_MS = 20;
/** With one of these, the identity may come from a file that does not exist yet, or depend on the branch. */
const REACHES_FURTHER = /^(?:include|extensions\.worktreeconfig)/;

const remembered = new Map<string, { user: Person | null; files: string[]; stamp: string }>();

function stampOf(files: readonly string[], settledBefore = Infinity): string | null {
  const all = files.map((file) => (existsSync(file) ? statSync(file, { throwIfNoEntry: false }) : undefined));
  if (all.some((stats) => stats && stats.ctimeMs >= settledBefore)) return null;
  return all.map((stats) => stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`).join();
}

/** The files that git read its settings from, and the user's own that it would read. Null where that is not all. */
async function settingsFilesOf(place: GitPlace): Promise<string[] | null> {
  const fields = (await git(place, ['config', '--list', '--name-only', '--show-origin', '-z'])).toString().split('\0');
  const keys = fields.filter((_, index) => index % 2 === 1);
  const isWhole = keys.includes('user.name') && keys.includes('user.email');
  if (!isWhole || keys.some((key) => REACHES_FURTHER.test(key))) return null;
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME, HOME = homedir() } = process.env;
  const own = [
    GIT_CONFIG_GLOBAL || join(HOME, '.gitconfig'),
    join(XDG_CONFIG_HOME || join(HOME, '.config'), 'git', 'config'),
  ];
  const read = fields.filter((field) => field.startsWith('file:')).map((origin) => origin.slice('file:'.length));
  return [...new Set([...own, '.git/config', ...read].map((file) => resolve(place.root, file)))];
}

async function remember(place: GitPlace, user: Person | null, askedAt: number): Promise<void> {
  const files = await settingsFilesOf(place);
  const stamp = files && stampOf(files, askedAt - CLOCK_TICK_MS);
  if (files && stamp !== null) remembered.set(place.root, { user, files, stamp });
}

/** As `readUser`, but git is started only once its settings have changed, which spares a large host a slow fork. */
export async function rememberedUser(place: GitPlace | null): Promise<Person | null> {
  if (!place) return readUser(null);
  const known = remembered.get(place.root);
  if (known && stampOf(known.files) === known.stamp) return known.user;
  remembered.delete(place.root);
  const askedAt = Date.now();
  const user = await readUser(place);
  // Where that fails, git is simply asked again.
  await Promise.allSettled([remember(place, user, askedAt)]);
  return user;
}
