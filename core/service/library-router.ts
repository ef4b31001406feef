import { rulesOf } from '../review/catalogue.ts';
import { service } from './procedures.ts';

export const libraryRouter = {
  rules: {
    list: service.rules.list.handler(({ context }) => rulesOf(context.host.analyzers)),
  },
};
