/** Monaco is most of the window's weight, so it loads apart from the first paint. */
export function loadCodeView(): Promise<typeof import('./CodeView.tsx')> {
  return import('./CodeView.tsx');
}
