import { CircleCheck, SearchX, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import type { Report } from '#core/model/run.ts';
import { useCommand } from '../../keys/registry.ts';
import { amendRoute, useRoute } from '../../state/navigation.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { formatNumber } from '../../ui/format.ts';
import { type Move, moveOnArrow } from '../../ui/moves.ts';
import { Placeholder } from '../../ui/Placeholder.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import type { Listing } from '../listing.ts';
import { type Selection, useMoves } from '../selection.ts';
import { FileList } from './FileList.tsx';
import { FindingList } from './FindingList.tsx';
import '../../ui/sidebar.css';

type List = 'findings' | 'files';

function Filter({ list, move }: { list: List; move: Move }): ReactNode {
  const { filter = '' } = useRoute();
  const input = useRef<HTMLInputElement>(null);
  useCommand('filter', () => input.current?.select());
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    moveOnArrow(event, move);
    if (event.key === 'Escape') amendRoute({ filter: undefined });
    if (event.key === 'Escape' || event.key === 'Enter') event.currentTarget.blur();
  };
  // Dropping the selection lets it fall on the first match.
  const setFilter = (text: string): void =>
    amendRoute({ filter: text, list, finding: undefined, file: undefined, step: undefined });
  return (
    <div className="filter">
      <input
        ref={input}
        className="field"
        aria-label={`Filter ${list}`}
        placeholder={`Filter ${list}`}
        spellCheck={false}
        value={filter}
        onKeyDown={onKeyDown}
        onChange={(event) => setFilter(event.target.value)}
      />
      {filter === '' && (
        <kbd className="muted" aria-hidden>
          /
        </kbd>
      )}
    </div>
  );
}

function NothingListed({ list, listing }: { list: List; listing: Listing }): ReactNode {
  const { filter } = useRoute();
  const showAll = <Button onClick={() => amendRoute({ filter: undefined, held: undefined })}>Show all {list}</Button>;
  if (filter)
    return (
      <Placeholder icon={SearchX} title="No match" text={`No ${list} match “${filter}”.`}>
        {showAll}
      </Placeholder>
    );
  if (listing.holders)
    return (
      <Placeholder icon={CircleCheck} tone="good" title="All decided" text="No finding holds this any more.">
        {showAll}
      </Placeholder>
    );
  return (
    <Placeholder icon={CircleCheck} tone="good" title="No findings" text="The probes that ran had nothing to report.">
      <Button onClick={() => amendRoute({ list: 'files' })}>Show the files</Button>
    </Placeholder>
  );
}

function listInView(chosen: string | undefined, report: Report): List {
  if (chosen === 'files' || chosen === 'findings') return chosen;
  return report.findings.length > 0 ? 'findings' : 'files';
}

interface SidebarProps {
  report: Report;
  listing: Listing;
  selection: Selection;
}

export function Sidebar({ report, listing, selection }: SidebarProps): ReactNode {
  const list = listInView(useRoute().list, report);
  const moves = useMoves(listing, selection);
  const move = list === 'files' ? moves.file : moves.finding;
  const onKeyDown = (event: KeyboardEvent): void => moveOnArrow(event, move);
  const options = [
    { value: 'findings', label: `Findings ${formatNumber(listing.findings.length)}` },
    { value: 'files', label: `Files ${formatNumber(listing.files.length)}` },
  ] as const;
  // What is in view stays in view, even where it was only selected for being first.
  const show = (chosen: List): void => amendRoute({ list: chosen, finding: selection.finding?.id });
  return (
    <section className="sidebar" aria-label="Findings and files">
      <div className="sidebar-controls">
        <Segmented label="List" value={list} options={options} onChange={show} />
        <Filter list={list} move={move} />
        {list === 'findings' && listing.holders && (
          <div className="held-filter row small">
            <span className="grow truncate" title={listing.holders.title}>
              Holding <strong>{listing.holders.title}</strong>
            </span>
            <IconButton
              icon={X}
              label="Clear the gate filter"
              onClick={() => amendRoute({ held: undefined, finding: selection.finding?.id })}
            />
          </div>
        )}
      </div>
      {listing[list].length === 0 && <NothingListed list={list} listing={listing} />}
      {list === 'files' ? (
        <FileList files={listing.files} findings={report.findings} selected={selection.path} onKeyDown={onKeyDown} />
      ) : (
        <FindingList findings={listing.findings} selected={selection.finding} onKeyDown={onKeyDown} />
      )}
    </section>
  );
}
