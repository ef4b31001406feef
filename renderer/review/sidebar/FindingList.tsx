import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEventHandler, type ReactNode, useMemo, useState } from 'react';
import { type Finding, FINDING_GROUPS, type FindingGroup, groupOf } from '#core/model/finding.ts';
import { useRoute } from '../../state/navigation.ts';
import { FindingLabel } from '../../ui/FindingLine.tsx';
import { formatNumber } from '../../ui/format.ts';
import { ESCALATED_LOOK, GROUP_LOOKS } from '../../ui/looks.ts';
import { StatusIcon } from '../../ui/Status.tsx';
import { FilePath } from '../../ui/text.tsx';
import { VirtualList, type VirtualRow } from '../../ui/VirtualList.tsx';
import { selectFinding } from '../selection.ts';

interface Heading {
  group: FindingGroup;
  size: number;
  isOpen: boolean;
}

type Row = VirtualRow & (Heading | { finding: Finding });

/** A fold that the reader set, and what was selected then: a later move into the group opens it again. */
type Folds = Partial<Record<FindingGroup, { isOpen: boolean; selectedId: string | undefined }>>;

function isGroupOpen(group: FindingGroup, folds: Folds, selected: Finding | null, isFiltered: boolean): boolean {
  const fold = folds[group];
  const hasSelection = selected !== null && groupOf(selected) === group;
  if (fold) return fold.isOpen || (hasSelection && fold.selectedId !== selected.id);
  return hasSelection || isFiltered || ['blocking', 'waiting', 'suspected'].includes(group);
}

function rowsOf(findings: readonly Finding[], isOpen: (group: FindingGroup) => boolean): Row[] {
  return FINDING_GROUPS.flatMap((group) => {
    const members = findings.filter((finding) => groupOf(finding) === group);
    if (members.length === 0) return [];
    const heading = { key: group, height: 30, group, size: members.length, isOpen: isOpen(group) };
    const shown = heading.isOpen ? members : [];
    return [heading, ...shown.map((finding) => ({ key: finding.id, height: 50, finding }))];
  });
}

function GroupHeading({ heading, onToggle }: { heading: Heading; onToggle: () => void }): ReactNode {
  return (
    <button type="button" className="list-row list-heading eyebrow" aria-expanded={heading.isOpen} onClick={onToggle}>
      {heading.isOpen ? <ChevronDown /> : <ChevronRight />}
      <span className="grow">{GROUP_LOOKS[heading.group].word}</span>{' '}
      <span className="figure">{formatNumber(heading.size)}</span>
    </button>
  );
}

interface FindingListProps {
  findings: readonly Finding[];
  selected: Finding | null;
  onKeyDown: KeyboardEventHandler;
}

export function FindingList({ findings, selected, onKeyDown }: FindingListProps): ReactNode {
  const [folds, setFolds] = useState<Folds>({});
  const isFiltered = Boolean(useRoute().filter);
  const rows = useMemo(
    () => rowsOf(findings, (group) => isGroupOpen(group, folds, selected, isFiltered)),
    [findings, folds, selected, isFiltered],
  );
  const toggle = ({ group, isOpen }: Heading): void =>
    setFolds({ ...folds, [group]: { isOpen: !isOpen, selectedId: selected?.id } });
  const renderFinding = (finding: Finding): ReactNode => (
    <button
      type="button"
      className="list-row finding-row"
      aria-current={finding.id === selected?.id}
      tabIndex={!selected || finding.id === selected.id ? 0 : -1}
      onKeyDown={onKeyDown}
      onClick={() => selectFinding(finding)}
    >
      <FindingLabel finding={finding} />{' '}
      <span className="lines">
        <span className="strong truncate">{finding.title}</span>
        <span className="small muted">
          <FilePath path={finding.file} line={finding.line} />
        </span>
      </span>
      {finding.isEscalated && <StatusIcon look={ESCALATED_LOOK} />}
    </button>
  );
  if (rows.length === 0) return null;
  return (
    <VirtualList label="Findings" rows={rows} selectedKey={selected?.id}>
      {(row) =>
        'finding' in row ? renderFinding(row.finding) : <GroupHeading heading={row} onToggle={() => toggle(row)} />
      }
    </VirtualList>
  );
}
