/** For an environment variable that is a switch: any value turns it on, but for these. */
export function isSwitchedOn(value = ''): boolean {
  return !['', '0', 'false', 'no', 'off'].includes(value.toLowerCase());
}
