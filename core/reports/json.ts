/** JSON escapes the controls below U+0020 alone. Terminals act on those from U+007F too. */
const HIGH_CONTROLS = /[\u007F-\u009F]/g;

export function formatJson(value: unknown): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(value, null, 2).replaceAll(HIGH_CONTROLS, escape)}\n`;
}
