import { expect, test } from 'vitest';
import { reviewChange } from '#testing/review.ts';

test.each([
  ['docs/architecture/contracts/orders.md', ['error-handling/prose-error-body']],
  ['docs/orders.md', []],
])('with %s, a rule that requires contracts finds %j', async (path, rules) => {
  const route = "export const missing = (res) => res.status(404).json({ error: 'No such order' });\n";
  const { findings } = await reviewChange({ [path]: 'Orders\n' }, { 'route.js': route });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
