/** As the `ref` of whichever item is current, it keeps that item in view. */
export function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
