// JavaScript, because the build runs it too. Importing Node's modules would load all that they could ever need.
const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const path = process.getBuiltinModule('node:path');
const { setFlagsFromString } = process.getBuiltinModule('node:v8');
const { Script } = process.getBuiltinModule('node:vm');

// V8's optimiser took as much time as a whole check, on a core that the TypeScript compiler needs. Without inlining it
// takes a third. The build sets it too, by loading this file, since bytecode holds only under the same flags.
setFlagsFromString('--no-turbo-inlining');
// The young heap reaches its full size in one step. Each step on the way copies every syntax tree.
setFlagsFromString('--semi-space-growth-factor=16');

/** What the build puts in place of `import()`, which code that runs from bytecode cannot call. */
export const IMPORT_PACKAGE = '__importPackage';
/** V8 would take bytecode from another platform or another patch of itself, and might crash on it. */
export const BYTECODE_SUFFIX = `.${process.platform}-${process.arch}-${process.versions.v8}.bin`;

const PARAMETERS = `exports, require, module, __filename, __dirname, ${IMPORT_PACKAGE}`;

/**
 * V8 passes over bytecode that another version of it wrote, and compiles the text.
 * @param {string} file
 * @returns {import('node:vm').Script}
 */
export function compileChunk(file) {
  const bytecode = file + BYTECODE_SUFFIX;
  return new Script(`(function (${PARAMETERS}) {${readFileSync(file, 'utf8')}\n})`, {
    // Bytecode keeps the name, so it is not the path of the machine that built it.
    filename: path.basename(file),
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
}

/**
 * Runs a CommonJS bundle from the bytecode that the build left beside each chunk, as Node's `require` cannot.
 * @param {string} entry
 * @returns {void}
 */
export function runBundle(entry) {
  const folder = path.dirname(entry);
  const requirePackage = createRequire(entry);
  /** @type {Map<string, { exports: unknown }>} */
  const modules = new Map();
  /** @type {(id: string) => unknown} */
  const require = (id) => (id.startsWith('./') ? load(path.join(folder, id)) : requirePackage(id));
  /** @type {(file: string) => unknown} */
  const load = (file) => {
    const known = modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    modules.set(file, module);
    const run = compileChunk(file).runInThisContext();
    run(module.exports, require, module, file, folder, (/** @type {string} */ id) => import(id));
    return module.exports;
  };
  load(path.join(entry));
}
