import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** The folder that holds the user's data. */
export function homeFolder(): string {
  return resolve(process.env.GATEHOUSE_HOME || envPaths('gatehouse', { suffix: '' }).data);
}
