import colourOnlyStatus from './colour-only-status.ts';
import contrast from './contrast.ts';
import literalValue from './literal-value.ts';
import numericTreatment from './numeric-treatment.ts';
import offScale from './off-scale.ts';
import rateWithoutBase from './rate-without-base.ts';
import thirdPartyOrigin from './third-party-origin.ts';

export const brandRules = [
  literalValue,
  offScale,
  contrast,
  thirdPartyOrigin,
  numericTreatment,
  rateWithoutBase,
  colourOnlyStatus,
];
