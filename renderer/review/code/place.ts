import type { editor as monaco } from 'monaco-editor/editor';
import { useEffect, useEffectEvent } from 'react';
import type { Selection } from '../selection.ts';

const FILES_REMEMBERED = 200;

interface Place {
  topLine: number;
  /** How far that line is scrolled out of view. */
  offset: number;
  /** What was selected then. Another selection has its own line to show. */
  finding: string | undefined;
  step: number | null;
}

const places = new Map<string, Place>();

function remember(path: string, place: Place): void {
  places.delete(path);
  places.set(path, place);
  const [oldest = path] = places.keys();
  if (places.size > FILES_REMEMBERED) places.delete(oldest);
}

/** Brings the reader back to where they were in a file, after another file, another layout or a new run. */
export function useKeptPlace(editor: monaco.ICodeEditor, path: string, { finding, step }: Selection): void {
  const restore = useEffectEvent(() => {
    const place = places.get(path);
    const isSameSelection = [finding?.id, finding?.replaces].includes(place?.finding) && place?.step === step;
    if (place && (finding === null || isSameSelection))
      editor.setScrollTop(editor.getTopForLineNumber(place.topLine) + place.offset);
  });
  const keep = useEffectEvent(() => {
    const topLine = editor.getVisibleRanges()[0]?.startLineNumber;
    if (topLine === undefined) return;
    const offset = editor.getScrollTop() - editor.getTopForLineNumber(topLine);
    remember(path, { topLine, offset, finding: finding?.id, step });
  });
  useEffect(() => {
    restore();
    const model = editor.getModel();
    const scrolling = editor.onDidScrollChange(({ scrollTopChanged }) => {
      if (scrollTopChanged && editor.getModel() === model) keep();
    });
    return () => scrolling.dispose();
  }, [editor]);
}
