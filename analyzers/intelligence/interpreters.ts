import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import type { Fault } from './json.ts';

const TIMEOUT_MS = 30_000;

const PYTHON_CHECK = `
import ast, json, sys, warnings
warnings.simplefilter("ignore")
def is_valid(text):
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        return False
    return True
print(json.dumps([is_valid(text) for text in json.load(sys.stdin.buffer)]))
`;

/** Null where the program is not installed, or did not end by itself. It starts outside the repository. */
function ask(
  command: [string, ...string[]],
  input: string,
  signal: AbortSignal,
): Promise<{ status: number; stdout: string; stderr: string } | null> {
  const [program, ...args] = command;
  const { PATH, HOME, SystemRoot } = process.env;
  const options = {
    cwd: homedir(),
    env: { PATH, HOME, SystemRoot, LC_ALL: 'C' },
    timeout: TIMEOUT_MS,
    signal,
    windowsHide: true,
  };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (_error, stdout, stderr) => {
      const status = child.exitCode ?? -1;
      resolve(status < 0 ? null : { status, stdout, stderr });
    });
    child.stdin?.on('error', () => child.stdin?.destroy()).end(input);
  });
}

/** By Python's own parser, which runs nothing and writes no cache. Null where there is no Python. */
export async function arePythonValid(texts: string[], signal: AbortSignal): Promise<boolean[] | null> {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  const answer = await ask([python, '-I', '-S', '-B', '-c', PYTHON_CHECK], JSON.stringify(texts), signal);
  return answer?.status === 0 ? (JSON.parse(answer.stdout) as boolean[]) : null;
}

/** By `bash -n`, which runs nothing. Undefined where there is no Bash. */
export async function bashFault(text: string, signal: AbortSignal): Promise<Fault | null | undefined> {
  // A script may turn extended globs on before it uses them, and `-n` would not carry that out.
  const answer = await ask(['bash', '--norc', '-O', 'extglob', '-n'], text, signal);
  if (!answer) return undefined;
  const [, line, message] = /line (\d+): (?!warning)(.+)/.exec(answer.stderr) ?? [];
  if (answer.status === 0 || !message) return answer.status === 0 ? null : undefined;
  // A template, or a script that exits before a payload, is never read this far by its shell.
  const isDoubtful =
    /\{\{|\{%|<%/.test(text) || /^(?:exit|exec)\b/m.test(text.split('\n', Number(line) - 1).join('\n'));
  return { line: Number(line), message, isDoubtful };
}
