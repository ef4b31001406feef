import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedFiles } from './generated.ts';
import { ROOT } from './project.js';

test.each(Object.entries(generatedFiles()))('%s is current: `npm run generate` rewrites it', (path, text) => {
  expect(readFileSync(join(ROOT, path), 'utf8')).toBe(text);
});
