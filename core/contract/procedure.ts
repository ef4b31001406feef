import { oc } from '@orpc/contract';
import { z } from 'zod';

export const procedure = oc.errors({
  /** The message names the cause and the way out. */
  BAD_INPUT: { status: 400 },
  /** Gatehouse itself could not do it. */
  FAILED: { status: 500 },
});

export const text = z.string().min(1);
