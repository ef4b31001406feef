/** A function whose complexity is exactly this, and that breaches nothing else. */
export function withComplexity(complexity: number): string {
  const branches = Array.from(
    { length: complexity - 1 },
    (_slot, index) => `  if (kind === 'k${index}') act${index}();\n`,
  );
  return `export function pick(kind) {\n${branches.join('')}}\n`;
}
