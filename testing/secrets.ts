import { generateKeyPairSync } from 'node:crypto';
import { TOKEN_RECIPES } from './secrets-recipes.ts';
import { randomText } from './secrets-random.ts';

export { randomText };

/** A fresh token in the format that a rule, such as `github-token`, is for. */
export function generateToken(ruleId: string): string {
  const recipe = TOKEN_RECIPES[ruleId];
  if (!recipe) throw new Error(`There is no generator for ${ruleId}. Add one to testing/secrets-recipes.ts.`);
  return recipe();
}

/** A real key in PEM form, with a line break at its end. */
export function generatePrivateKey(type: 'rsa' | 'ec' | 'ed25519' = 'rsa'): string {
  const { privateKey } = {
    rsa: () => generateKeyPairSync('rsa', { modulusLength: 1024 }),
    ec: () => generateKeyPairSync('ec', { namedCurve: 'P-256' }),
    ed25519: () => generateKeyPairSync('ed25519'),
  }[type]();
  return privateKey.export({ format: 'pem', type: type === 'rsa' ? 'pkcs1' : 'pkcs8' }).toString();
}
