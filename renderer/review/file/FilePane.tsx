import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { FileContent } from '#core/model/file.ts';
import type { Report } from '#core/model/run.ts';
import { client } from '../../connection/client.ts';
import { IMMUTABLE } from '../../connection/queries.ts';
import { Button } from '../../ui/Button.tsx';
import { Failure, Loading } from '../../ui/Placeholder.tsx';
import type { Selection } from '../selection.ts';
import { FileBody } from './FileBody.tsx';
import { FileHeader, type Layout } from './FileHeader.tsx';
import { presentationOf } from './presentation.ts';
import './file.css';

const LAYOUT_KEY = 'gatehouse.layout';
const KEEP_CONTENT_MS = 30_000;

function useLayout(): [Layout, (layout: Layout) => void] {
  const [layout, setLayout] = useState<Layout>(localStorage.getItem(LAYOUT_KEY) === 'split' ? 'split' : 'unified');
  const choose = (chosen: Layout): void => {
    localStorage.setItem(LAYOUT_KEY, chosen);
    setLayout(chosen);
  };
  return [layout, choose];
}

async function load(runId: string, path: string): Promise<{ path: string; content: FileContent }> {
  return { path, content: await client.runs.file({ runId, path }) };
}

interface FilePaneProps {
  report: Report;
  path: string;
  selection: Selection;
}

export function FilePane({ report, path: wanted, selection }: FilePaneProps): ReactNode {
  const [layout, setLayout] = useLayout();
  const [comparedAnyway, setComparedAnyway] = useState<string>();
  // The last file stays until the next is here, so that the editor is reused and nothing flashes.
  const { data, error, isPaused, refetch } = useQuery({
    queryKey: ['file', report.run.id, wanted],
    queryFn: () => load(report.run.id, wanted),
    placeholderData: keepPreviousData,
    gcTime: KEEP_CONTENT_MS,
    ...IMMUTABLE,
  });
  const loaded = isPaused && data?.path !== wanted ? undefined : data;
  const path = loaded?.path ?? wanted;
  const file = report.files.find((candidate) => candidate.path === path);
  const presentation = loaded && presentationOf(file, loaded.content, comparedAnyway === path);
  return (
    <section className="file-pane" aria-label="Code">
      <FileHeader
        {...{ path, file, presentation, layout }}
        line={selection.line ?? loaded?.content.edits[0]?.newStart}
        onLayout={setLayout}
      />
      {loaded && presentation ? (
        <FileBody
          {...{ report, file, presentation, layout, selection }}
          {...loaded}
          onCompareAnyway={() => setComparedAnyway(path)}
        />
      ) : (
        <Unloaded error={error} onRetry={() => void refetch()} />
      )}
    </section>
  );
}

function Unloaded({ error, onRetry }: { error: Error | null; onRetry: () => void }): ReactNode {
  if (!error) return <Loading label="Loading the file…" />;
  return (
    <Failure title="This file could not be shown" text={error.message}>
      <Button onClick={onRetry}>Try again</Button>
    </Failure>
  );
}
