/** Bad usage or input. The message names the cause and the way out, and is shown to the user as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
