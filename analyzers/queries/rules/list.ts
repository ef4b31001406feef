import type { QueryRule } from '../rule.ts';
import aggregateInLoop from './aggregate-in-loop.ts';
import migrationSource from './migration-source.ts';
import missingIndex from './missing-index.ts';
import missingTransaction from './missing-transaction.ts';
import nPlusOne from './n-plus-one.ts';
import offsetPagination from './offset-pagination.ts';
import unboundedRead from './unbounded-read.ts';

export const queryRules: QueryRule[] = [
  nPlusOne,
  aggregateInLoop,
  missingIndex,
  unboundedRead,
  offsetPagination,
  missingTransaction,
  migrationSource,
];
