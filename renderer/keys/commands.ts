import { HISTORY_COMMANDS } from '../history/commands.ts';

export interface Command {
  /** As `KeyboardEvent.key` spells it. */
  key: string;
  title: string;
  group: string;
}

/** Every command of the window. A screen makes one available with `useCommand`. */
export const COMMANDS = {
  run: { key: 'r', title: 'Run the review', group: 'Anywhere' },
  chooseScope: { key: 's', title: 'Choose what to review', group: 'Anywhere' },
  showOverview: { key: '1', title: 'Overview', group: 'Anywhere' },
  showReview: { key: '2', title: 'Review', group: 'Anywhere' },
  showSecrets: { key: '3', title: 'Secrets', group: 'Anywhere' },
  showCarries: { key: '4', title: 'Carries', group: 'Anywhere' },
  showEvidence: { key: '5', title: 'Evidence', group: 'Anywhere' },
  showHistory: { key: '6', title: 'History', group: 'Anywhere' },
  showSettings: { key: ',', title: 'Settings', group: 'Anywhere' },
  help: { key: '?', title: 'Keyboard shortcuts', group: 'Anywhere' },
  nextFinding: { key: 'j', title: 'Next finding or item', group: 'Move' },
  previousFinding: { key: 'k', title: 'Previous finding or item', group: 'Move' },
  nextFile: { key: 'n', title: 'Next file', group: 'Move' },
  previousFile: { key: 'p', title: 'Previous file', group: 'Move' },
  nextStep: { key: ']', title: 'Next step of the trace', group: 'Move' },
  previousStep: { key: '[', title: 'Previous step of the trace', group: 'Move' },
  filter: { key: '/', title: 'Filter the list', group: 'Move' },
  dismiss: { key: 'd', title: 'Dismiss the finding', group: 'Decide' },
  confirm: { key: 'y', title: 'Confirm a suspected finding', group: 'Decide' },
  carry: { key: 'c', title: 'Carry the breach', group: 'Decide' },
  lockWindow: { key: 'l', title: 'Sign a lock window', group: 'Decide' },
  reopen: { key: 'o', title: 'Reopen the finding', group: 'Decide' },
  openInEditor: { key: 'e', title: 'Open in editor', group: 'Decide' },
  clean: { key: 'c', title: 'Mark the candidate clean', group: 'Secrets' },
  found: { key: 'f', title: 'Mark it found', group: 'Secrets' },
  rotated: { key: 'o', title: 'Mark it rotated', group: 'Secrets' },
  withdraw: { key: 'w', title: 'Withdraw the verdict', group: 'Secrets' },
  accept: { key: 'a', title: 'Accept the carry', group: 'Carries' },
  refuse: { key: 'x', title: 'Refuse it', group: 'Carries' },
  ...HISTORY_COMMANDS,
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;
