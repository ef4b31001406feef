import { join } from 'node:path';
import type { Report } from '#core/model/run.ts';
import { type Files, TestRepository } from '#testing/repository.ts';
import { ROOT } from '../scripts/project.js';
import { execute } from './measure.ts';

const FUNCTIONS_PER_FILE = 20;
const FINDINGS_PER_FILE = 5;
const FILES_PER_FOLDER = 40;

function sourceOf(file: number, isChanged: boolean): string {
  return Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => {
    const name = `order${file}x${index}`;
    const write = `store.write(${name}.id, ${name}.total);`;
    const isFaulty = isChanged && index % (FUNCTIONS_PER_FILE / FINDINGS_PER_FILE) === 1;
    const body = isFaulty ? `try {\n    ${write}\n  } catch {}` : write;
    return `export function save${file}x${index}(store, ${name}) {\n  store.open(${name}.shop);\n  ${body}\n}\n`;
  }).join('\n');
}

function filesOf(size: number, isChanged: boolean): Files {
  const pathOf = (file: number): string => `src/part${Math.floor(file / FILES_PER_FOLDER)}/orders${file}.js`;
  return Object.fromEntries(Array.from({ length: size }, (_, file) => [pathOf(file), sourceOf(file, isChanged)]));
}

export interface StoredChange {
  repository: string;
  /** The host's folder. Its data is in `data`. */
  folder: string;
  name: string;
}

/** Reviews a generated change with five blocking findings in each file, and stores the run. */
export function storeChange(folder: string, size: number): StoredChange {
  const repository = new TestRepository(join(folder, 'shop'));
  repository.commit(filesOf(size, false));
  repository.write(filesOf(size, true));
  const { stdout } = execute(
    [process.execPath, join(ROOT, 'dist', 'gatehouse.js'), 'check', '--diff', 'head', '--format', 'json'],
    {
      cwd: repository.path,
      statuses: [1],
      env: { GATEHOUSE_HOME: join(folder, 'data') },
    },
  );
  const { files, findings } = JSON.parse(stdout) as Report;
  if (findings.length !== size * FINDINGS_PER_FILE) throw new Error(`The run has ${findings.length} findings.`);
  return { repository: repository.path, folder, name: `${files.length} files, ${findings.length} findings` };
}
