// @ts-nocheck: these packages are installed by the benchmark alone.
import { readFileSync } from 'node:fs';
import typescript from 'typescript-eslint';

const { rules } = JSON.parse(readFileSync(new URL('rules.json', import.meta.url), 'utf8'));

export default [
  {
    files: ['**/*.{ts,tsx}'],
    plugins: { typescript: typescript.plugin },
    languageOptions: {
      parser: typescript.parser,
      parserOptions: { projectService: true, tsconfigRootDir: process.cwd() },
    },
    rules,
  },
];
