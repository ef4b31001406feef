import { editor as monaco, Range, Selection as Cursor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Edit } from '#core/model/file.ts';
import type { Finding } from '#core/model/finding.ts';
import { useStore } from '../../state/store.ts';
import { toneOf } from '../../ui/FindingLine.tsx';
import { selectFinding, type Selection } from '../selection.ts';
import { bringIntoView, useCodeKeys, useWriting } from './cursor.ts';
import { useKeptPlace } from './place.ts';
import { estimateHeight, PinCards } from './PinCards.tsx';
import { PinLayer } from './pin-layer.ts';
import { type Pin, pinsOf } from './pins.ts';

const CONTEXT_LINES = 2;

/** Moving the cursor into a folded region is the only public way to open it. */
function unfold(editor: monaco.ICodeEditor, lines: readonly number[]): void {
  const around = lines.flatMap((line) => [Math.max(1, line - CONTEXT_LINES), line, line + CONTEXT_LINES]);
  const selections = editor.getSelections();
  if (lines.length === 0 || !selections) return;
  editor.setSelections(around.map((line) => new Cursor(line, 1, line, 1)));
  editor.setSelections(selections);
}

function useGutterMarks(editor: monaco.ICodeEditor, pins: readonly Pin[]): void {
  useEffect(() => {
    const marks = editor.createDecorationsCollection(
      pins.map(({ line, findings: [first] }) => ({
        range: new Range(line, 1, line, 1),
        options: { glyphMarginClassName: `gutter-mark ${first.status === 'open' ? toneOf(first) : 'decided'}` },
      })),
    );
    const clicks = editor.onMouseDown(({ target }) => {
      if (target.type !== monaco.MouseTargetType.GUTTER_GLYPH_MARGIN) return;
      selectFinding(pins.find(({ line }) => line === target.position.lineNumber)?.findings[0]);
    });
    return () => {
      clicks.dispose();
      marks.clear();
    };
  }, [editor, pins]);
}

/** Reveals and highlights the selected line, and draws a bar along the rest of the finding. */
function useSpotlight(editor: monaco.ICodeEditor, path: string, selection: Selection): void {
  const line = selection.path === path ? selection.line : null;
  const endLine = selection.step === null ? selection.finding?.endLine : undefined;
  useEffect(() => {
    if (line === null) return undefined;
    const spotlight = editor.createDecorationsCollection([
      { range: new Range(line, 1, line, 1), options: { isWholeLine: true, className: 'line-selected' } },
      {
        range: new Range(line, 1, endLine ?? line, 1),
        options: { isWholeLine: true, linesDecorationsClassName: 'span-selected' },
      },
    ]);
    unfold(editor, [line]);
    editor.setPosition({ lineNumber: line, column: 1 });
    bringIntoView(editor, line);
    editor.handleInitialized?.();
    return () => spotlight.clear();
  }, [editor, line, endLine]);
}

interface AnnotationsProps {
  editor: monaco.ICodeEditor;
  path: string;
  findings: readonly Finding[];
  selection: Selection;
  edits: readonly Edit[];
  canWrite: boolean;
}

/** Everything that is drawn over the code: gutter marks, cards and the selection. */
export function Annotations({ editor, path, findings, selection, edits, canWrite }: AnnotationsProps): ReactNode {
  const pins = useMemo(() => pinsOf(findings, editor.getModel()?.getLineCount() ?? 1), [editor, findings]);
  const [layer] = useState(() => new PinLayer(editor));
  useEffect(() => layer.attach(), [layer]);
  useEffect(() => editor.setPosition({ lineNumber: edits[0]?.newStart ?? 1, column: 1 }), [editor, edits]);
  useEffect(() => {
    unfold(
      editor,
      pins.map(({ line }) => line),
    );
    layer.setLines(new Map(pins.map((pin) => [pin.line, estimateHeight(pin)])));
  }, [editor, layer, pins]);
  useGutterMarks(editor, pins);
  useSpotlight(editor, path, selection);
  useKeptPlace(editor, path, selection);
  useCodeKeys(editor, edits);
  useWriting(editor, path, canWrite);

  const hosts = useStore(layer.inView);
  return pins.map((pin) => {
    const host = hosts.get(pin.line);
    return host && createPortal(<PinCards pin={pin} selectedId={selection.finding?.id} />, host, pin.line);
  });
}
