import booleanParameters from './boolean-parameters.ts';
import commentedOutCode from './commented-out-code.ts';
import deadCode from './dead-code.ts';
import featureEnvy from './feature-envy.ts';
import flagArgument from './flag-argument.ts';
import godObject from './god-object.ts';
import layeringViolation from './layering-violation.ts';
import primitiveObsession from './primitive-obsession.ts';
import unnamedLiteral from './unnamed-literal.ts';

export const structureRules = [
  booleanParameters,
  commentedOutCode,
  deadCode,
  featureEnvy,
  flagArgument,
  godObject,
  layeringViolation,
  primitiveObsession,
  unnamedLiteral,
];
