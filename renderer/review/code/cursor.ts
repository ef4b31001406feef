import { editor as monaco, Range } from 'monaco-editor/editor';
import { useEffect } from 'react';
import type { Edit, LineRange } from '#core/model/file.ts';
import { useCommand } from '../../keys/registry.ts';
import { announce } from '../../ui/toast.tsx';
import { beginDraft } from '../write/draft.ts';

const PAGE_SHARE = 0.8;

/** Scrolls only where the line is out of view, or so low that what follows it is. */
export function bringIntoView(editor: monaco.ICodeEditor, line: number): void {
  const top = editor.getTopForLineNumber(line);
  const { height } = editor.getLayoutInfo();
  const offset = top - editor.getScrollTop();
  if (offset < 0 || offset > height * 0.6) editor.setScrollTop(top - height * 0.25);
}

function cursorLine(editor: monaco.ICodeEditor): number {
  return editor.getPosition()?.lineNumber ?? 1;
}

function selectedLines(editor: monaco.ICodeEditor): LineRange {
  const { startLineNumber: start, endLineNumber, endColumn } = editor.getSelection() ?? new Range(1, 1, 1, 1);
  // Whole lines are selected up to the start of the next.
  return { start, end: endColumn === 1 ? Math.max(start, endLineNumber - 1) : endLineNumber };
}

/** After scrolling, the cursor comes along, so that the next key acts on what is seen. */
function keepCursorInView(editor: monaco.ICodeEditor): void {
  const line = cursorLine(editor);
  const visible = editor.getVisibleRanges();
  if (visible.some((range) => range.startLineNumber <= line && line <= range.endLineNumber)) return;
  editor.setPosition({ lineNumber: visible[0]?.startLineNumber ?? line, column: 1 });
}

/** Moving in the code from the keyboard, without giving it the focus. */
export function useCodeKeys(editor: monaco.ICodeEditor, edits: readonly Edit[]): void {
  const lastLine = editor.getModel()?.getLineCount() ?? 1;
  const starts = edits.map(({ newStart }) => Math.min(newStart, lastLine));
  const goTo = (line: number | undefined, otherwise: string): void => {
    if (line === undefined) return announce(otherwise);
    editor.setPosition({ lineNumber: line, column: 1 });
    return bringIntoView(editor, line);
  };
  const isBelow = (line: number): boolean => line > cursorLine(editor);
  const isAbove = (line: number): boolean => line < cursorLine(editor);
  useCommand('nextEdit', () => goTo(starts.find(isBelow), 'This is the last edit in the file'));
  useCommand('previousEdit', () => goTo(starts.findLast(isAbove), 'This is the first edit in the file'));
  useCommand('pageDown', (isShifted) => {
    const page = editor.getLayoutInfo().height * PAGE_SHARE;
    editor.setScrollTop(editor.getScrollTop() + (isShifted ? -page : page));
    keepCursorInView(editor);
  });
  useCommand('focusCode', () => {
    keepCursorInView(editor);
    editor.focus();
  });
}

/** A finding is written on the selected lines, or on the line whose `+` in the margin is pressed. */
export function useWriting(editor: monaco.ICodeEditor, file: string, canWrite: boolean): void {
  useCommand(
    'write',
    () => {
      keepCursorInView(editor);
      beginDraft({ file, lines: editor.getModel()?.getLinesContent() ?? [], ...selectedLines(editor) });
    },
    canWrite,
  );
  useEffect(() => {
    if (!canWrite) return undefined;
    const plus = editor.createDecorationsCollection();
    const options = { firstLineDecorationClassName: 'write-here', linesDecorationsTooltip: 'Write a finding (w)' };
    const listeners = [
      editor.onMouseMove(({ target: { position, type } }) => {
        const isOnCode =
          type !== monaco.MouseTargetType.CONTENT_VIEW_ZONE && type !== monaco.MouseTargetType.GUTTER_VIEW_ZONE;
        const line = isOnCode ? position?.lineNumber : undefined;
        if (line !== plus.getRange(0)?.startLineNumber)
          plus.set(line ? [{ range: new Range(line, 1, line, 1), options }] : []);
      }),
      editor.onMouseLeave(() => plus.clear()),
      editor.onMouseUp(({ target: { element, position } }) => {
        if (!position || !element?.classList.contains('write-here')) return;
        const [line, selected] = [position.lineNumber, selectedLines(editor)];
        const range = selected.start <= line && line <= selected.end ? selected : { start: line, end: line };
        beginDraft({ file, lines: editor.getModel()?.getLinesContent() ?? [], ...range });
      }),
    ];
    return () => {
      for (const listener of listeners) listener.dispose();
      plus.clear();
    };
  }, [editor, file, canWrite]);
}
