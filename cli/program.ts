import { Command, Option } from 'commander';
import { LEVELS } from '#core/model/change.ts';
import { GATE_IDS } from '#core/model/gate.ts';
import { REPORT_FORMATS } from '#core/model/run.ts';
import { version } from '../package.json' with { type: 'json' };
import { addDecisionCommands } from './decision-commands.ts';
import { addCommand, choiceList, collect, exitWith, formatOption, wholeNumber } from './options.ts';

// Each command is loaded when it is called, so that `check` never pays for the dashboard.

const LISTED_RUNS = 20;
const HIGHEST_PORT = 65_535;
const REPOSITORY = ['[repo]', 'a folder in the repository', '.'] as const;

function withScope(command: Command): Command {
  const scopes = ['diff', 'base', 'commit', 'patch'];
  const scope = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(scopes.filter((name) => name !== option.name()));
  };
  return command
    .argument(...REPOSITORY)
    .addOption(
      scope('--diff <scope>', 'uncommitted changes: all (the default), staged or unstaged').choices([
        'head',
        'staged',
        'working',
      ]),
    )
    .addOption(scope('--base <ref>', 'the commits since the merge base with this ref, as a pull request'))
    .option('--head <ref>', 'with --base: where the range ends (default: HEAD)')
    .addOption(scope('--commit <ref>', 'one commit, against its first parent'))
    .addOption(scope('--patch <file>', 'a unified diff, or - for standard input'));
}

function addCheck(program: Command): void {
  withScope(addCommand(program, 'check', 'review a change, and exit with its worst gate', '--base origin/main'))
    .addOption(formatOption(REPORT_FORMATS))
    .option('--verbose', 'list every finding in full')
    .option(
      '--gate <id>',
      'a gate that decides the exit status, or all; may be repeated',
      choiceList([...GATE_IDS, 'all']),
    )
    .option('--round <number>', 'the round of the review, where there is no history to count it in', wholeNumber(1))
    .option('--sarif <file>', 'also take in a SARIF log; may be repeated', collect)
    .addOption(
      new Option('--fail-on <level>', 'exit with 1 from this level on, whatever the gates say').choices(
        LEVELS.slice(0, -1),
      ),
    )
    .option('--brief <file>', 'also run the detections of this regression brief')
    .option('--out <folder>', 'write the evidence bundle to this folder, which is not reviewed')
    .option('--trust', 'run the repository’s own analyzers and commands, in this run alone')
    .option('--no-save', 'leave the history as it is')
    .addHelpText(
      'after',
      '\nExit status: 0 pass, 1 fail or waiting, 2 incomplete or an engine failure, 3 bad usage or input.',
    )
    .action(exitWith(async () => (await import('./commands/check.ts')).check));
}

function addPluginCommands(program: Command): void {
  withScope(
    addCommand(program, 'trust', 'show what a review would run of this repository, and allow it', '--base origin/main'),
  )
    .option('--brief <file>', 'also the detections of this regression brief')
    .option('--out <folder>', 'also those of the brief in this pipeline run’s folder')
    .option('--yes', 'do not ask at a terminal')
    .addOption(new Option('--list', 'only show it').conflicts('yes'))
    .addOption(new Option('--revoke', 'take back all trust in this repository').conflicts(['list', 'yes']))
    .action(exitWith(async () => (await import('./commands/trust.ts')).trust));
  addCommand(program, 'analyzer', 'tools for the author of an analyzer', 'test .gatehouse/analyzers/no-print')
    .command('test')
    .description('check that an analyzer keeps to its protocol')
    .argument('<path>', 'its executable')
    .action(exitWith(async () => (await import('./commands/analyzer-test.ts')).testAnalyzer));
}

function addHistoryCommands(program: Command): void {
  addCommand(program, 'runs', 'list the stored runs, the newest first', '--limit 5')
    .argument(...REPOSITORY)
    .addOption(formatOption())
    .option('--limit <count>', 'how many to list', wholeNumber(1), LISTED_RUNS)
    .action(exitWith(async () => (await import('./commands/runs.ts')).runs));
  addCommand(program, 'show', 'print a stored run, with the decisions as they stand now', 'last --format json')
    .argument('<run>', 'its id, the beginning of its id, or "last"')
    .addOption(formatOption(REPORT_FORMATS))
    .option('--verbose', 'list every finding in full')
    .action(exitWith(async () => (await import('./commands/show.ts')).show));
}

function addReferenceCommands(program: Command): void {
  addCommand(program, 'rules', 'list the rules, or explain one', 'correctness/swallowed-exception')
    .argument('[id]', 'a rule or a category')
    .addOption(formatOption())
    .action(exitWith(async () => (await import('./commands/rules.ts')).rules));
  addCommand(program, 'metrics', 'measure the functions of source files', 'src/cart.ts --format json')
    .argument('<file...>', 'the files to measure')
    .addOption(formatOption())
    .action(exitWith(async () => (await import('./commands/metrics.ts')).metrics));
}

function addSetUpCommands(program: Command): void {
  addCommand(program, 'init', 'write a starting config and PROJECT.md; overwrites nothing', '')
    .argument(...REPOSITORY)
    .action(exitWith(async () => (await import('./commands/init.ts')).init));
  addCommand(program, 'doctor', 'show what is installed, and what was understood of the policy', '--format json')
    .argument(...REPOSITORY)
    .addOption(formatOption())
    .action(exitWith(async () => (await import('./commands/doctor.ts')).doctor));
}

function addSecrets(program: Command): void {
  addCommand(program, 'secrets', 'work with the secret candidates of another scanner', 'judge context.json')
    .command('judge')
    .description('judge them, and write a file for each one that is found')
    .argument('<context>', 'a JSON file with repo_path, scan_dir, and candidate or candidates')
    .addHelpText('after', '\nExample:\n  gatehouse secrets judge context.json')
    .action(exitWith(async () => (await import('./commands/secrets.ts')).judgeSecrets));
}

export function createProgram(): Command {
  const program = new Command('gatehouse')
    .description(
      'Reviews a git change, and says per gate whether it may go on. With no command, it opens the dashboard.',
    )
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.')
    .helpCommand(true)
    .argument('[repo]', 'the repository to open')
    .action(exitWith(async () => (await import('./commands/dashboard.ts')).dashboard));
  addCheck(program);
  addDecisionCommands(program);
  addHistoryCommands(program);
  addReferenceCommands(program);
  addPluginCommands(program);
  addSetUpCommands(program);
  addSecrets(program);
  addCommand(program, 'dispatch', 'review a diff for a pipeline: files in, files out', 'context.json')
    .argument('<context>', 'a JSON file with diff_path, findings_output_path, state_path and root')
    .action(exitWith(async () => (await import('./commands/dispatch.ts')).dispatch));
  addCommand(program, 'serve', 'serve the dashboard to a browser, and print its address', '--port 4700 --no-open')
    .argument('[repo]', 'the repository to open')
    .option('--port <number>', 'the loopback port; 0 takes a free one', wholeNumber(0, HIGHEST_PORT), 0)
    .option('--no-open', 'do not start a browser')
    .action(exitWith(async () => (await import('./commands/serve.ts')).serve));
  return program;
}
