import { Columns2, Rows2, SquareArrowOutUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileChange } from '#core/model/file.ts';
import { useCommand } from '../../keys/registry.ts';
import { IconButton } from '../../ui/Button.tsx';
import { FILE_LOOKS } from '../../ui/looks.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { Tag } from '../../ui/Status.tsx';
import { FilePath, LineCounts } from '../../ui/text.tsx';
import { useTriage } from '../triage.ts';
import type { Presentation } from './presentation.ts';

export type Layout = 'unified' | 'split';

const LAYOUTS = [
  {
    value: 'unified',
    label: (
      <>
        <Rows2 />
        <span className="layout-name">Unified</span>
      </>
    ),
  },
  {
    value: 'split',
    label: (
      <>
        <Columns2 />
        <span className="layout-name">Split</span>
      </>
    ),
  },
] as const;

function Facts({ file }: { file: FileChange }): ReactNode {
  const { word, tone } = FILE_LOOKS[file.status];
  return (
    <>
      {file.role === 'generated' && <Tag>Generated</Tag>}
      {file.status !== 'modified' && <Tag tone={tone}>{word}</Tag>}
      <LineCounts {...file} />
    </>
  );
}

interface FileHeaderProps {
  path: string;
  line: number | undefined;
  file: FileChange | undefined;
  presentation: Presentation | undefined;
  layout: Layout;
  onLayout: (layout: Layout) => void;
}

export function FileHeader({ path, line = 1, file, presentation, layout, onLayout }: FileHeaderProps): ReactNode {
  const { openInEditor, hasFiles } = useTriage();
  const canOpen = hasFiles && file?.status !== 'deleted';
  const open = (): void => openInEditor(path, line);
  useCommand('openInEditor', open, canOpen);
  const isDiff = presentation !== undefined && 'mode' in presentation && presentation.mode === 'diff';
  return (
    <header className="file-header">
      <h2 className="grow">
        <FilePath path={path} />
      </h2>
      {file && <Facts file={file} />}
      {isDiff && <Segmented label="Diff layout" value={layout} options={LAYOUTS} onChange={onLayout} />}
      {canOpen && (
        <IconButton icon={SquareArrowOutUpRight} label="Open in editor" command="openInEditor" onClick={open} />
      )}
    </header>
  );
}
