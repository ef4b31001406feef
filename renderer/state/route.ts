const PARAMETERS = [
  'repo',
  'run',
  'finding',
  'secret',
  'probe',
  'file',
  'step',
  'list',
  'filter',
  'held',
  'group',
  'since',
  'section',
  'compare',
  'rule',
  'tab',
  'search',
  'by',
] as const;

/**
 * Everything that a reload must keep. `step` is an index into the finding's trace, `held` names a gate or
 * `gate/condition` whose findings alone are listed, and `section` is the part of a page to scroll to.
 */
export type Route = { screen: string } & { [Name in (typeof PARAMETERS)[number]]?: string | undefined };

export function parseRoute(hash: string): Route {
  const [screen = '', query = ''] = hash.replace(/^#?\/?/, '').split('?');
  const values = new URLSearchParams(query);
  const route: Route = { screen };
  for (const name of PARAMETERS) {
    const value = values.get(name);
    if (value) route[name] = value;
  }
  return route;
}

export function formatRoute(route: Route): string {
  const values = new URLSearchParams();
  for (const name of PARAMETERS) {
    const value = route[name];
    if (value) values.set(name, value);
  }
  return values.size > 0 ? `#/${route.screen}?${values.toString()}` : `#/${route.screen}`;
}

/** A screen of the same run, with nothing selected but what `place` names. */
export function withinRun({ repo, run }: Route, place: Route): Route {
  return { repo, run, ...place };
}

/** Another screen. The selection travels along, so that a look at it doesn't lose the reader's place. */
export function onScreen(route: Route, screen: string): Route {
  return {
    ...route,
    screen,
    section: undefined,
    tab: undefined,
    compare: undefined,
    rule: undefined,
    search: undefined,
    by: undefined,
  };
}
