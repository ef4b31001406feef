import { expect, test } from 'vitest';
import { formatRoute, parseRoute } from './route.ts';

test('odd paths and filters survive the address bar', () => {
  const route = { screen: 'review', repo: 'C:\\plan b\\señal', file: 'a?b#c&d=100%.ts', filter: 'x + y ' };
  expect(parseRoute(new URL(formatRoute(route), 'http://localhost').hash)).toEqual(route);
});

test('an empty or mangled address still gives a route', () => {
  expect(parseRoute('')).toEqual({ screen: '' });
  expect(parseRoute('#/review?unknown=1&run=&file=%')).toEqual({ screen: 'review', file: '%' });
});
