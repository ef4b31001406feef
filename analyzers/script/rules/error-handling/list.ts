import blamesUser from './blames-user.ts';
import errorAsSuccess from './error-as-success.ts';
import leaksInternals from './leaks-internals.ts';
import proseErrorBody from './prose-error-body.ts';
import silentFailure from './silent-failure.ts';
import uncheckedCallbackError from './unchecked-callback-error.ts';
import unguardedAwait from './unguarded-await.ts';

export const errorHandlingRules = [
  blamesUser,
  errorAsSuccess,
  leaksInternals,
  proseErrorBody,
  silentFailure,
  uncheckedCallbackError,
  unguardedAwait,
];
