import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { LEVELS } from '#core/model/change.ts';
import { GATE_IDS } from '#core/model/gate.ts';
import { REPORT_FORMATS } from '#core/model/run.ts';
import { version } from '../package.json' with { type: 'json' };
import { printableLines } from '#core/reports/terminal.ts';
import { addDecisionCommands } from './decision-commands.ts';
import { addHelpCommand } from './help.ts';
import { addCommand, choiceList, collect, exitWith, formatOption, wholeNumber } from './options.ts';
import { addPrune } from './prune-command.ts';

// Each command is loaded when it is called, so that `check` never pays for the dashboard.

const LISTED_RUNS = 20;
const HIGHEST_PORT = 65_535;
const REPOSITORY = ['[repo]', 'a folder in the repository', '.'] as const;

function withScope(command: Command): Command {
  const scopes = ['diff', 'staged', 'base', 'commit', 'patch'];
  const scope = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(scopes.filter((name) => name !== option.name()));
  };
  return command
    .argument(...REPOSITORY)
    .addOption(
      scope(
        '--diff <scope>',
        'uncommitted changes: head is all of them (the default), and working the unstaged ones',
      ).choices(['head', 'staged', 'working']),
    )
    .addOption(scope('--staged', 'short for --diff staged'))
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

function addTrust(program: Command): void {
  withScope(
    addCommand(program, 'trust', 'show what a review would run of this repository, and allow it', '--base origin/main'),
  )
    .option('--brief <file>', 'also the detections of this regression brief')
    .option('--out <folder>', 'also those of the brief in this pipeline run’s folder')
    .option('--yes', 'do not ask at a terminal')
    .addOption(new Option('--list', 'only show it').conflicts('yes'))
    .addOption(new Option('--revoke', 'take back all trust in this repository').conflicts(['list', 'yes']))
    .action(exitWith(async () => (await import('./commands/trust.ts')).trust));
}

function addAnalyzerTools(program: Command): void {
  const path = '.gatehouse/analyzers/no-print';
  const analyzer = addCommand(program, 'analyzer', 'tools for the author of an analyzer', `test ${path}`);
  addCommand(analyzer, 'test', 'check that an analyzer keeps to its protocol', path)
    .argument('<path>', 'its executable')
    .action(exitWith(async () => (await import('./commands/analyzer-test.ts')).testAnalyzer));
}

function addHistoryCommands(program: Command): void {
  addCommand(program, 'runs', 'list the stored runs, the newest first', '--limit 5')
    .argument(...REPOSITORY)
    .addOption(formatOption())
    .option('--limit <count>', 'how many to list', wholeNumber(1), LISTED_RUNS)
    .action(exitWith(async () => (await import('./commands/runs.ts')).runs));
  addCommand(
    program,
    'relocate',
    'give this repository the history of the folder that it was moved from',
    '../old-name',
  )
    .argument('<old-folder>', 'the root folder that it had')
    .action(exitWith(async () => (await import('./commands/relocate.ts')).relocate));
  addCommand(program, 'show', 'print a stored run, with the decisions as they stand now', 'last --format json')
    .argument('[run]', 'its id, the beginning of its id, or "last"', 'last')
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
  addCommand(program, 'init', 'write a starting config and PROJECT.md, or a commit hook; overwrites nothing', '--hook')
    .argument(...REPOSITORY)
    .option('--hook', 'install the pre-commit hook, and write nothing else')
    .action(exitWith(async () => (await import('./commands/init.ts')).init));
  addCommand(program, 'doctor', 'show what is installed, and what was understood of the policy', '--format json')
    .argument(...REPOSITORY)
    .addOption(formatOption())
    .action(exitWith(async () => (await import('./commands/doctor.ts')).doctor));
}

function addAutomationCommands(program: Command): void {
  addCommand(program, 'pre-commit', 'for a hook: fail only for an S1 or a found secret in what is staged', '')
    .addHelpText('after', '\n`gatehouse init --hook` makes git run it before each commit.')
    .action(exitWith(async () => (await import('./commands/pre-commit.ts')).preCommit));
  addCommand(program, 'dispatch', 'review a diff for a pipeline: files in, files out', 'context.json')
    .argument('<context>', 'a JSON file with diff_path, findings_output_path, state_path and root')
    .action(exitWith(async () => (await import('./commands/dispatch.ts')).dispatch));
  const secrets = addCommand(program, 'secrets', 'work with another scanner’s secret candidates', 'judge context.json');
  addCommand(secrets, 'judge', 'judge them, and write a file for each one that is found', 'context.json')
    .argument('<context>', 'a JSON file with repo_path, scan_dir, and candidate or candidates')
    .action(exitWith(async () => (await import('./commands/secrets.ts')).judgeSecrets));
}

function addServe(program: Command): void {
  addCommand(program, 'serve', 'serve the dashboard to a browser, and print its address', '--port 4700 --no-open')
    .argument('[repo]', 'the repository to open')
    .option('--port <number>', 'the loopback port; 0 takes a free one', wholeNumber(0, HIGHEST_PORT), 0)
    .option('--no-open', 'do not start a browser')
    .action(exitWith(async () => (await import('./commands/serve.ts')).serve));
}

const COMMAND_GROUPS = {
  'Review:': [addCheck, addServe],
  'Decide:': [addDecisionCommands],
  'Look up:': [addHistoryCommands, addReferenceCommands],
  'Set up and maintain:': [addSetUpCommands, addTrust, addPrune],
  'Hooks, pipelines and plug-ins:': [addAutomationCommands, addAnalyzerTools],
};

const EXAMPLES = `
Examples:
  gatehouse                           # the dashboard, on this repository
  gatehouse check                     # the uncommitted changes
  gatehouse check --base origin/main  # the branch, as a pull request shows it`;

/** A plain word that names no folder is a command, or a slip of one. Commander then suggests the nearest. */
function meansCommand(word = ''): boolean {
  return /^[a-z][a-z-]*$/.test(word) && !existsSync(word);
}

export function createProgram([first]: readonly string[] = process.argv.slice(2)): Command {
  const program = new Command('gatehouse')
    .description(
      'Reviews a git change, and says per gate whether it may go on. With no command, it opens the dashboard.',
    )
    .version(version)
    .exitOverride()
    // An error quotes its argument, which a shell's glob may have taken from a file's name.
    .configureOutput({ outputError: (message, write) => write(printableLines(message)) })
    .showHelpAfterError('Add --help for the usage.')
    .addHelpText('after', EXAMPLES);
  if (!meansCommand(first)) {
    program
      .argument('[repo]', 'the repository to open')
      .action(exitWith(async () => (await import('./commands/dashboard.ts')).dashboard));
  }
  for (const [heading, adders] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  addHelpCommand(program.commandsGroup('Help:'));
  return program;
}
