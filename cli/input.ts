import { readFile } from 'node:fs/promises';
import { codeOf, InputError, messageOf } from '#core/model/errors.ts';

/** A file that the user named on the command line. */
export async function readInput(path: string): Promise<Buffer> {
  return readFile(path).catch((error: unknown) => {
    throw new InputError(
      codeOf(error) === 'ENOENT' ? `There is no file ${path}.` : `Cannot read ${path}: ${messageOf(error)}`,
    );
  });
}
