/**
 * The builder drops every `.d.ts` of a package, but TypeScript's compiler does not start without its own.
 * @param {string} path
 * @returns {boolean}
 */
export function onNodeModuleFile(path) {
  return /[/\\]@typescript[/\\].*\.d\.ts$/.test(path);
}
