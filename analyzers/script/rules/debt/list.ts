import debugLeftover from './debug-leftover.ts';
import focusedTest from './focused-test.ts';
import marker from './marker.ts';
import suppression from './suppression.ts';

export const debtRules = [debugLeftover, focusedTest, marker, suppression];
