import type { Command } from 'commander';
import { addCommand, exitWith, formatOption, wholeNumber } from './options.ts';

const KEPT_DAYS = 30;
const KEPT_RUNS = 20;

export function addPrune(program: Command): void {
  addCommand(program, 'prune', 'remove old runs and free their space; decisions stay', '--older-than 90')
    .argument('[repo]', 'a folder in the repository', '.')
    .option('--older-than <days>', 'remove only runs older than this', wholeNumber(0), KEPT_DAYS)
    .option('--keep <count>', 'keep this many of the newest runs, whatever their age', wholeNumber(0), KEPT_RUNS)
    .option('--dry-run', 'only say what would go')
    .addOption(formatOption())
    .action(exitWith(async () => (await import('./commands/prune.ts')).prune));
}
