/** Which two sides a run compares. */
export type Scope =
  | { mode: 'head' | 'staged' | 'working' }
  | { mode: 'range'; base: string; head?: string | undefined }
  | { mode: 'commit'; commit: string }
  /** `content` is the file's bytes, because patches are saved in several encodings. */
  | { mode: 'patch'; name: string; content: Uint8Array };

export type Mode = Scope['mode'];

/** A scope as a stored run keeps it: without the patch's content, which is not masked. */
export type StoredScope = Exclude<Scope, { mode: 'patch' }> | { mode: 'patch'; name: string };

export function describeScope(scope: StoredScope): string {
  switch (scope.mode) {
    case 'head':
      return 'uncommitted changes';
    case 'staged':
      return 'staged changes';
    case 'working':
      return 'unstaged changes';
    case 'range':
      return `${shortRef(scope.base)}…${shortRef(scope.head ?? 'HEAD')}`;
    case 'commit':
      return `commit ${shortRef(scope.commit)}`;
    case 'patch':
      return `patch ${scope.name}`;
  }
}

export function shortRef(ref: string): string {
  return /^[0-9a-f]{40,64}$/.test(ref) ? ref.slice(0, 9) : ref;
}
