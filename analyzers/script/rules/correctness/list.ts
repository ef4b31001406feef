import booleanLogic from './boolean-logic.ts';
import checkThenAct from './check-then-act.ts';
import divisionByZero from './division-by-zero.ts';
import droppedAsync from './dropped-async.ts';
import earlyReturn from './early-return.ts';
import floatingPromise from './floating-promise.ts';
import moneyFloat from './money-float.ts';
import nullAccess from './null-access.ts';
import offByOne from './off-by-one.ts';
import stateMutation from './state-mutation.ts';
import swallowedException from './swallowed-exception.ts';
import syntaxError from './syntax-error.ts';
import timeZone from './time-zone.ts';
import wrongComparison from './wrong-comparison.ts';

export const correctnessRules = [
  booleanLogic,
  checkThenAct,
  divisionByZero,
  droppedAsync,
  earlyReturn,
  floatingPromise,
  moneyFloat,
  nullAccess,
  offByOne,
  stateMutation,
  swallowedException,
  syntaxError,
  timeZone,
  wrongComparison,
];
