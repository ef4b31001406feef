import type { ComponentProps, ReactNode } from 'react';
import { useRoute } from '../state/navigation.ts';
import { formatRoute, type Route, withinRun } from '../state/route.ts';

/** Leads to a place in the same repository and run, unless `to` names others. */
export function Link({ to, children, ...rest }: ComponentProps<'a'> & { to: Route }): ReactNode {
  return (
    <a href={formatRoute(withinRun(useRoute(), to))} {...rest}>
      {children}
    </a>
  );
}
