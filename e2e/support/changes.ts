import type { Files } from '#testing/repository.ts';

const PRICES = Array.from({ length: 40 }, (_, index) => `export const price${index} = ${index};\n`).join('');

function orders(body: string): string {
  return `${PRICES}\nexport function saveOrder(store, order) {\n${body}}\n`;
}

export const FIRST_COMMIT: Files = {
  'README.md': '# Shop\n',
  'src/orders.js': orders('  store.write(order);\n'),
};

/** One blocking finding, on line 45. */
export const SWALLOWED_EXCEPTION: Files = {
  'src/orders.js': orders('  try {\n    store.write(order);\n  } catch {}\n'),
};

export const CODE_INJECTION = `export function calculate(req, res) {
  const formula = req.query.formula;
  res.json(eval(formula));
}
`;

/** An S1, an S2, a suspected finding and a minor one, each in a file of its own. */
export const MIXED_FINDINGS: Files = {
  ...SWALLOWED_EXCEPTION,
  'src/calculate.js': CODE_INJECTION,
  'src/plugins.js': 'export function load(source) {\n  return eval(source);\n}\n',
  'src/tax.js': `// ${['TO', 'DO'].join('')}: round to cents\nexport const rate = 0.2;\n`,
};
