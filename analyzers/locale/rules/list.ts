import countConcatenation from './count-concatenation.ts';
import physicalProperty from './physical-property.ts';
import readerTimeZone from './reader-time-zone.ts';

export const localeRules = [countConcatenation, physicalProperty, readerTimeZone];
