import { editor, Range } from 'monaco-editor/editor';
import type { FileContent } from '#core/model/file.ts';
import type { CodeMode } from '../file/presentation.ts';
import { createModel, VIEWER_OPTIONS } from './monaco.ts';

export interface CodeDocument {
  path: string;
  content: FileContent;
  mode: CodeMode;
}

/** An editor that is reused from file to file. */
export interface Surface {
  /** The side that findings stand on. */
  editor: editor.ICodeEditor;
  /** Calls `onShown` once the document is laid out. What it returns releases the document. */
  show: (document: CodeDocument, onShown: () => void) => () => void;
  dispose: () => void;
}

const SIDE_LABELS: editor.IDiffEditorConstructionOptions = {
  originalAriaLabel: 'Code before the change',
  modifiedAriaLabel: 'Code after the change',
};

/** A final newline ends the last line, whereas Monaco would show one more after it. */
function withoutFinalNewline(text: string): string {
  return text.endsWith('\n') ? text.slice(0, -1) : text;
}

/** Where only one side ends in a newline, that is part of the change and has to show. */
function sidesOf({ before, after }: FileContent): [string, string] {
  const [original, modified] = [before ?? '', after ?? ''];
  const isAlike = original.endsWith('\n') && modified.endsWith('\n');
  return isAlike ? [withoutFinalNewline(original), withoutFinalNewline(modified)] : [original, modified];
}

export function createDiffSurface(container: HTMLElement, isSplit: boolean): Surface {
  const diff = editor.createDiffEditor(container, {
    ...VIEWER_OPTIONS,

    renderSideBySide: isSplit,
    useInlineViewWhenSpaceIsLimited: false,
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderMarginRevertIcon: false,
    renderGutterMenu: false,
    maxComputationTime: 3000,
    hideUnchangedRegions: { enabled: true, contextLineCount: 4, minimumLineCount: 5 },
  });
  return {
    editor: diff.getModifiedEditor(),
    show({ path, content }, onShown) {
      const [before, after] = sidesOf(content);
      const models = { original: createModel(path, before), modified: createModel(path, after) };
      const comparison = diff.createViewModel(models);
      let isReleased = false;
      // Attached only once it is compared, so that it never flashes unfolded.
      const attach = (): void => {
        if (isReleased) return;
        diff.setModel(comparison);
        // Monaco forgets these whenever it adjusts the sides' options.
        diff.updateOptions(SIDE_LABELS);
        diff.handleInitialized();
        onShown();
      };
      comparison.waitForDiff().then(attach, attach);
      return () => {
        isReleased = true;
        diff.setModel(null);
        for (const part of [comparison, models.original, models.modified]) part.dispose();
      };
    },
    dispose: () => diff.dispose(),
  };
}

function tint(start: number, lines: number, className: string): editor.IModelDeltaDecoration {
  const range = new Range(start, 1, start + Math.max(1, lines) - 1, 1);
  return { range, options: { isWholeLine: true, className, marginClassName: className } };
}

function tintsOf({ content, mode }: CodeDocument, lineCount: number): editor.IModelDeltaDecoration[] {
  if (mode === 'before') return [tint(1, lineCount, 'line-removed')];
  if (content.before === null) return [tint(1, lineCount, 'line-added')];
  if (content.before === content.after) return [];
  return content.edits.map(({ newStart, newLines }) =>
    tint(newStart, newLines, newLines > 0 ? 'line-added' : 'lines-removed-above'),
  );
}

export function createPlainSurface(container: HTMLElement): Surface {
  const plain = editor.create(container, { ...VIEWER_OPTIONS, model: null, ariaLabel: 'Code' });
  return {
    editor: plain,
    show(document, onShown) {
      const { path, content, mode } = document;
      const model = createModel(path, withoutFinalNewline((mode === 'before' ? content.before : content.after) ?? ''));
      model.deltaDecorations([], tintsOf(document, model.getLineCount()));
      plain.setModel(model);
      plain.revealLineNearTop(content.edits[0]?.newStart ?? 1, editor.ScrollType.Immediate);
      // Colours the lines in view now, rather than when the browser is next idle.
      plain.handleInitialized?.();
      onShown();
      return () => model.dispose();
    },
    dispose: () => plain.dispose(),
  };
}
