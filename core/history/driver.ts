import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { codeOf, messageOf } from '../model/errors.ts';

/** Version 13 needs Node-API 10, and crashes the process without it. */
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

const load = createRequire(import.meta.url);

export function openDriver(file: string, options: Sqlite.Options): Sqlite.Database {
  const Driver = load(DRIVER) as typeof Sqlite;
  return new Driver(file, options);
}

/** What to tell the user where the error is the driver's own, and no fault of the history. Otherwise null. */
export function explainDriverFailure(error: unknown): string | null {
  const node = `Node ${process.versions.node}`;
  const newerNode = 'Node 22.14 and later need no such step.';
  if (codeOf(error) === 'MODULE_NOT_FOUND') {
    const cause = `SQLite’s driver for ${node} is not installed: npm leaves it out when it cannot compile it.`;
    return `${cause} Install a C++ compiler, make and Python, then install Gatehouse again without --omit=optional. ${newerNode}`;
  }
  const isUnbuilt = messageOf(error).startsWith('Could not locate the bindings file');
  if (!isUnbuilt && codeOf(error) !== 'ERR_DLOPEN_FAILED') return null;
  const cause = isUnbuilt ? 'was not built, because npm did not run its install script' : 'was built for another Node';
  const folder = dirname(load.resolve(`${DRIVER}/package.json`));
  return `SQLite’s driver ${cause}. This builds it for ${node}:\n  npm run install --prefix "${folder}"\n${newerNode}`;
}
