import type { FuncCall } from 'libpg-query';
import { lastOf } from '../sql/ast.ts';
import type { Schema } from './model.ts';
import { routinesCalled } from './routines.ts';

/** Of Postgres, pgcrypto and uuid-ossp. */
const VOLATILE = new Set(
  `random random_normal setseed clock_timestamp timeofday nextval currval lastval setval set_config pg_sleep gen_random_uuid
  gen_random_bytes gen_salt uuidv4 uuidv7 uuid_generate_v1 uuid_generate_v1mc uuid_generate_v4`.split(/\s+/),
);

/** A function that the migrations do not define, and that is not known to be volatile, is taken not to be. */
export function isVolatile(call: FuncCall, schema: Schema): boolean {
  const routines = routinesCalled(schema, call);
  if (routines.length === 0) return VOLATILE.has(lastOf(call.funcname));
  return routines.every(({ volatility }) => volatility === 'volatile');
}
