import booleanLogic from './boolean-logic.ts';
import divisionByZero from './division-by-zero.ts';
import droppedAsync from './dropped-async.ts';
import floatingPromise from './floating-promise.ts';
import nullAccess from './null-access.ts';
import offByOne from './off-by-one.ts';
import stateMutation from './state-mutation.ts';
import swallowedException from './swallowed-exception.ts';
import syntaxError from './syntax-error.ts';
import wrongComparison from './wrong-comparison.ts';

export const correctnessRules = [booleanLogic, divisionByZero, droppedAsync, floatingPromise, nullAccess, offByOne, stateMutation, swallowedException, syntaxError, wrongComparison];
