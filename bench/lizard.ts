/**
 * Compares function metrics with lizard's: `npx tsx bench/lizard.ts FILE...`, with `lizard` on PATH.
 * Each difference goes to stderr, and the agreement to stdout.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type FunctionMetrics, measureFile } from '#analyzers/structure/metrics.ts';
import { groupBy } from '#core/model/collections.ts';

const MEASURES = ['length', 'complexity', 'params'] as const;
const ROW = /^\d+,(\d+),\d+,(\d+),\d+,"[^"]*","([^"]*)","[^"]*","(.*)",(\d+),(\d+)$/gm;

type Theirs = Pick<FunctionMetrics, 'line' | (typeof MEASURES)[number]> & { path: string };

function runLizard(paths: string[]): Theirs[] {
  const csv = execFileSync('lizard', ['--csv', ...paths], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return [...csv.matchAll(ROW)].map(([, complexity, params, path = '', signature = '', start, end]) => ({
    path,
    line: Number(start),
    length: Number(end) - Number(start) + 1,
    complexity: Number(complexity),
    // lizard counts a Python method's receiver.
    params: Number(params) - Number(/\( (?:self|cls)\b/.test(signature)),
  }));
}

const theirs = runLizard(process.argv.slice(2));
const agreed = { paired: 0, length: 0, complexity: 0, params: 0 };

function compare(ours: FunctionMetrics, row: Theirs): void {
  for (const measure of MEASURES) {
    if (ours[measure] === row[measure]) agreed[measure]++;
    else console.error(`${row.path}:${row.line} ${measure} ${ours[measure]}, lizard ${row[measure]}`);
  }
}

for (const [path, rows] of groupBy(theirs, (row) => row.path)) {
  const { functions } = await measureFile(path, readFileSync(path, 'utf8'));
  for (const row of rows) {
    const ours = functions.find(({ line }) => line === row.line);
    if (!ours) console.error(`${path}:${row.line} unpaired`);
    if (!ours) continue;
    agreed.paired++;
    compare(ours, row);
  }
}
const shares = MEASURES.map((measure) => `${measure} ${((100 * agreed[measure]) / agreed.paired).toFixed(1)}%`);
console.log(`${agreed.paired} of lizard's ${theirs.length} functions paired by line. Equal: ${shares.join(', ')}.`);
