import { type Command, Option } from 'commander';
import { REPOSITORY } from './options.ts';

export function withScope(command: Command): Command {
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
