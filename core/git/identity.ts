import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { IdentityState } from '../model/set-up.ts';
import { readUser, type Repository } from './repository.ts';
import { tryGit } from './run.ts';

const VARIABLES = { 'user.name': 'GIT_AUTHOR_NAME', 'user.email': 'GIT_AUTHOR_EMAIL' } as const;

async function sourceOf(repository: Repository | null, key: keyof typeof VARIABLES): Promise<IdentityState['sources']> {
  const place = repository ?? { root: tmpdir(), gitDir: join(tmpdir(), 'no repository') };
  const { stdout } = await tryGit(place, ['config', '--show-scope', '--show-origin', '-z', '--get', key]);
  const [scope = '', origin = '', value] = stdout.toString().split('\0');
  if (!value) return process.env[VARIABLES[key]] ? [{ key, scope: 'environment', origin: VARIABLES[key] }] : [];
  const isFile = origin.startsWith('file:');
  return [{ key, scope, origin: isFile ? resolve(place.root, origin.slice('file:'.length)) : 'GIT_CONFIG_COUNT' }];
}

export async function readIdentity(repository: Repository | null): Promise<IdentityState> {
  const [user, name, email] = await Promise.all([
    readUser(repository),
    sourceOf(repository, 'user.name'),
    sourceOf(repository, 'user.email'),
  ]);
  return { user, sources: [...name, ...email] };
}
