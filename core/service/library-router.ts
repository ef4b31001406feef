import { rulesOf } from '../review/catalogue.ts';
import { readPreferences, savePreferences } from './preferences.ts';
import { service } from './procedures.ts';

export const libraryRouter = {
  preferences: {
    get: service.preferences.get.handler(({ context }) => readPreferences(context.host.home)),
    set: service.preferences.set.handler(({ context, input }) => savePreferences(context.host.home, input)),
  },
  rules: {
    list: service.rules.list.handler(({ context }) => rulesOf(context.host.analyzers)),
  },
};
