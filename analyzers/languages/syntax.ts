import { execFile } from 'node:child_process';
import { bash } from './grammars/bash.ts';
import { grammarOf } from './grammars/list.ts';
import { python } from './grammars/python.ts';
import { loadParser } from './tree.ts';

const SHELL_TIMEOUT_MS = 5000;

/**
 * Whether a Python or Bash file parses, without running it. Null for any other language, and where it cannot be told.
 * Python is judged by its grammar, which lets Python 2 and some faults of indentation pass.
 */
export async function isWellFormed(path: string, text: string): Promise<boolean | null> {
  const grammar = grammarOf(path, text);
  if (grammar !== python && grammar !== bash) return null;
  // The grammar refuses one sound script in eight, so only the shell itself may call a script broken.
  const verdict = grammar === bash ? await askShell(text) : null;
  // The shell of macOS is too old to know all of today's syntax.
  if (verdict === true || (verdict === false && process.platform !== 'darwin')) return verdict;
  if ((await loadParser())(grammar, text).errors.length === 0) return true;
  return grammar === python ? false : verdict;
}

/** `-n` reads commands and runs none. The environment is empty, so no start-up file is read. */
function askShell(text: string): Promise<boolean | null> {
  return new Promise((resolve) => {
    const options = { env: {}, timeout: SHELL_TIMEOUT_MS };
    const { stdin } = execFile('/bin/bash', ['--norc', '-O', 'extglob', '-n'], options, (error) => {
      if (error === null) resolve(true);
      else resolve(typeof error.code === 'number' ? false : null);
    });
    // The shell stops reading at the first error.
    stdin?.on('error', () => stdin.destroy()).end(text);
  });
}
