import booleanPrefix from './boolean-prefix.ts';
import misleadingName from './misleading-name.ts';
import shortName from './short-name.ts';

export const namingRules = [booleanPrefix, misleadingName, shortName];
