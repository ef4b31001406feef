import { formatRoute, parseRoute, type Route } from './route.ts';
import { createStore, useStore } from './store.ts';

const route = createStore<Route>(parseRoute(location.hash));

export const currentRoute = route.get;

export function useRoute(): Route {
  return useStore(route);
}

export function followAddress(): void {
  addEventListener('hashchange', () => route.set(parseRoute(location.hash)));
}

export function navigate(to: Route): void {
  history.pushState(null, '', formatRoute(to));
  route.set(to);
}

/** Goes there without giving the Back button another stop. */
export function replaceRoute(to: Route): void {
  history.replaceState(null, '', formatRoute(to));
  route.set(to);
}

export function amendRoute(changes: Partial<Route>): void {
  replaceRoute({ ...route.get(), ...changes });
}
