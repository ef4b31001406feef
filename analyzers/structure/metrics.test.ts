import { expect, test } from 'vitest';
import { InputError } from '#core/model/errors.ts';
import { measureFile } from './metrics.ts';

test.each([
  ['if (a) x(); else if (b) y(); else if (c) z(); else if (d) w();', 5, 1],
  ['if (a) { x(); } else { if (b) y(); }', 3, 2],
  ['switch (a) { case 1: case 2: break; default: x(); }', 3, 1],
  ['try { x(); } catch { if (a) y(); } finally { z(); }', 3, 2],
  ['for (;;) for (const a in b) for (const c of d) while (e) do x(); while (f);', 6, 5],
  ['a ||= b && (c ?? d) ? 1 : 2;', 5, 0],
  ['const { a = 1 } = b?.c?.();', 1, 0],
  ['if (a) items.map((item) => { if (item) return item || b; });', 2, 1],
  ['return class { size = a ? 1 : 2; };', 1, 0],
])('%s has complexity %i and nesting %i', async (body, complexity, nesting) => {
  const { functions } = await measureFile('a.ts', `function run() { ${body} }`);
  expect(functions[0]).toMatchObject({ name: 'run', complexity, nesting });
});

test('measures a function from its name to its last line, without decorators, overloads or `this`', async () => {
  const text = `class Cart {
  total(a: string): void;
  @logged()
  total(
    this: Cart,
    { a, b }: Prices,
    ...rest: string[]
  ) {
    if (a) return;
  }
}
`;
  expect(await measureFile('cart.ts', text)).toEqual({
    path: 'cart.ts',
    lines: 11,
    functions: [{ name: 'Cart.total', line: 4, length: 7, complexity: 2, nesting: 1, params: 2 }],
  });
});

test.each([
  ['const total = (() => 1) as Total;', 'total'],
  ['const Row = memo(forwardRef(() => null));', '<forwardRef callback>'],
  ['const Row = memo(() => null);', 'Row'],
  ['const api = { users: { list() {} } };', 'api.users.list'],
  ['exports.total = function () {};', 'exports.total'],
  ['export default () => 1;', 'default'],
  ["app.get('/users/:id', () => {});", '<get /users/:id callback>'],
  ['router({ list: procedure.query(() => []) });', 'list.<query callback>'],
  ['<a onClick={() => {}} />;', '<onClick handler>'],
  ['class Cart { #add = () => {}; }', 'Cart.#add'],
  ['(() => {})();', '<anonymous>'],
])('names the function of %s', async (text, name) => {
  expect((await measureFile('a.tsx', text)).functions.map((each) => each.name)).toEqual([name]);
});

test('counts lines after text outside the basic plane', async () => {
  const { functions } = await measureFile('a.js', `// ${'🙂'.repeat(40)}\nfunction a() {\n}\n\n\nfunction b() {}`);
  expect(functions.map(({ line, length }) => [line, length])).toEqual([
    [2, 2],
    [6, 1],
  ]);
});

test('refuses another language, and a file that does not parse', async () => {
  await expect(measureFile('a.txt', '')).rejects.toThrow(/a\.txt: the supported languages are JavaScript/);
  await expect(measureFile('a.ts', '\nrun(;')).rejects.toThrow(/does not parse.*line 2/);
  await expect(measureFile('a.ts', 'run(;')).rejects.toBeInstanceOf(InputError);
});
