import type { DatabaseRule } from '../rule.ts';
import lockingMigration from './data/locking-migration.ts';

export const databaseRules: DatabaseRule[] = [lockingMigration];
