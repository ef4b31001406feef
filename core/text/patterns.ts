/** `RegExp.escape`, which Node 20 lacks. The result is not meant for a character class. */
export function escapeRegExp(text: string): string {
  return text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
