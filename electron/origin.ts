export const SCHEME = 'app';
const HOST = 'gatehouse';
export const START_URL = `${SCHEME}://${HOST}/`;

/** Node gives the origin of a custom scheme as "null", so the parts are compared. */
export function isOwnPage(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? '');
  return parsed?.protocol === `${SCHEME}:` && parsed.host === HOST;
}
