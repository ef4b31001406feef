export const HISTORY_COMMANDS = {} as const;
