import { type } from '@orpc/contract';
import { z } from 'zod';
import { DIFF_LAYOUTS, EDITOR_COMMANDS, type StoredPreferences, THEMES } from '../model/preferences.ts';
import type { RuleInfo } from '../model/rule.ts';
import { procedure } from './procedure.ts';

/** Some preferences, from the window or from their file. */
export const somePreferences = z.object({
  theme: z.enum(THEMES).exactOptional(),
  editor: z.enum(['auto', ...EDITOR_COMMANDS]).exactOptional(),
  diffLayout: z.enum(DIFF_LAYOUTS).exactOptional(),
  wrapLines: z.boolean().exactOptional(),
  ignoreWhitespace: z.boolean().exactOptional(),
});

/** What lies around a review: its history, the settings and the reference. */
export const libraryContract = {
  preferences: {
    get: procedure.output(type<StoredPreferences>()),
    set: procedure.input(somePreferences).output(type<StoredPreferences>()),
  },
  rules: {
    list: procedure.output(type<RuleInfo[]>()),
  },
};
