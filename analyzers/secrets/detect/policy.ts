import type { Config } from '#core/config/config.ts';
import type { Tree } from '#core/snapshot/snapshot.ts';
import type { Hit } from './hit.ts';
import type { SecretRule } from './match.ts';

export interface Sighting {
  rule: SecretRule;
  path: string;
  value: string;
  /** The text of the line on which the value begins. */
  line: string;
}

/** A project's own rules and allow-lists. */
export interface SecretPolicy {
  find: (text: string, path: string) => Hit[];
  /** Names the allow-list that covers a value, if one does. */
  allowance: (sighting: Sighting) => string | null;
}

export async function loadSecretPolicy(_config: Config, _tree: Pick<Tree, 'read'>): Promise<SecretPolicy> {
  return { find: () => [], allowance: () => null };
}
