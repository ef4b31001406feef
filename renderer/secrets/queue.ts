import { SECRET_VERDICTS, type Secret } from '#core/model/secret.ts';
import { amendRoute } from '../state/navigation.ts';

/** Undecided first. Within a verdict, the report's order stands. */
export function queueOf(secrets: readonly Secret[]): Secret[] {
  return SECRET_VERDICTS.flatMap((verdict) => secrets.filter((secret) => secret.verdict === verdict));
}

/** The next one that no analyst has ruled on, from the top again at the end. */
export function nextToJudge(queue: readonly Secret[], judged: Secret): Secret | undefined {
  const index = queue.findIndex(({ id }) => id === judged.id);
  return [...queue.slice(index + 1), ...queue.slice(0, index)].find(({ decidedBy }) => decidedBy === 'engine');
}

export function selectSecret(secret: Secret | undefined): void {
  if (secret) amendRoute({ secret: secret.id });
}
