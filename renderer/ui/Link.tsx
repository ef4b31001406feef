import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { navigate, useRoute } from '../state/navigation.ts';
import { formatRoute, parseRoute, type Route, withinRun } from '../state/route.ts';

function opensElsewhere({ ctrlKey, metaKey, shiftKey, altKey }: MouseEvent): boolean {
  return ctrlKey || metaKey || shiftKey || altKey;
}

/** Leads to a place in the same repository and run, unless `to` names others. */
export function Link({ to, children, onClick, ...rest }: ComponentProps<'a'> & { to: Route }): ReactNode {
  const href = formatRoute(withinRun(useRoute(), to));
  // The browser would tell of the new address a moment later, and a key pressed meanwhile would reach the old screen.
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    onClick?.(event);
    if (event.defaultPrevented || opensElsewhere(event) || href === location.hash) return;
    event.preventDefault();
    navigate(parseRoute(href));
  };
  return (
    <a href={href} {...rest} onClick={follow}>
      {children}
    </a>
  );
}
