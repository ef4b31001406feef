import type { editor } from 'monaco-editor/editor';
import { type ReactNode, type RefObject, useEffect, useMemo, useRef, useState } from 'react';
import type { Finding } from '#core/model/finding.ts';
import { Loading } from '../../ui/Placeholder.tsx';
import type { Layout } from '../file/FileHeader.tsx';
import type { Selection } from '../selection.ts';
import { Annotations } from './Annotations.tsx';
import { type CodeDocument, createDiffSurface, createPlainSurface, type Surface } from './surface.ts';
import './code.css';

type SurfaceKind = Layout | 'plain';

/** The editor, once it shows `document`. */
function useEditor(
  container: RefObject<HTMLElement | null>,
  kind: SurfaceKind,
  document: CodeDocument,
): editor.ICodeEditor | null {
  const surface = useRef<Surface>(null);
  const release = useRef<() => void>(null);
  const [shown, setShown] = useState<{ document: CodeDocument; editor: editor.ICodeEditor } | null>(null);

  useEffect(() => {
    if (!container.current) return undefined;
    const created =
      kind === 'plain' ? createPlainSurface(container.current) : createDiffSurface(container.current, kind === 'split');
    surface.current = created;
    return () => {
      release.current?.();
      created.dispose();
    };
  }, [container, kind]);

  useEffect(() => {
    const current = surface.current;
    if (!current) return;
    release.current?.();
    release.current = current.show(document, () => setShown({ document, editor: current.editor }));
  }, [document]);

  return shown?.document === document ? shown.editor : null;
}

interface CodeViewProps extends CodeDocument {
  layout: Layout;
  findings: readonly Finding[];
  selection: Selection;
}

function Viewer({ kind, path, content, mode, findings, selection }: CodeViewProps & { kind: SurfaceKind }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const document = useMemo(() => ({ path, content, mode }), [path, content, mode]);
  const shown = useEditor(container, kind, document);
  return (
    <div className="code-view">
      <div className="code-editor" ref={container} />
      {shown ? (
        <Annotations key={path} editor={shown} {...{ path, findings, selection }} />
      ) : (
        <Loading label="Comparing…" />
      )}
    </div>
  );
}

export default function CodeView(props: CodeViewProps): ReactNode {
  const kind = props.mode === 'diff' ? props.layout : 'plain';
  return <Viewer key={kind} kind={kind} {...props} />;
}
