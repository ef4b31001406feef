import { UserCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { groupBy } from '#core/model/collections.ts';
import { looksLive, type Secret, type SecretVerdict } from '#core/model/secret.ts';
import { useCommand } from '../keys/registry.ts';
import { formatNumber } from '../ui/format.ts';
import { moveOnArrow, neighbour } from '../ui/moves.ts';
import { StatusIcon, Tag } from '../ui/Status.tsx';
import { FilePath } from '../ui/text.tsx';
import { VirtualList, type VirtualRow } from '../ui/VirtualList.tsx';
import { VERDICT_LOOKS } from './looks.ts';
import { selectSecret } from './queue.ts';

type Row = VirtualRow & ({ verdict: SecretVerdict; size: number } | { secret: Secret });

function rowsOf(queue: readonly Secret[]): Row[] {
  return [...groupBy(queue, ({ verdict }) => verdict)].flatMap(([verdict, members]) => [
    { key: verdict, height: 30, verdict, size: members.length },
    ...members.map((secret) => ({ key: secret.id, height: 50, secret })),
  ]);
}

function Mark({ secret }: { secret: Secret }): ReactNode {
  if (secret.decidedBy === 'analyst')
    return <StatusIcon look={{ word: 'By an analyst', icon: UserCheck, tone: 'quiet' }} />;
  return secret.verdict === 'clean' && looksLive(secret) && <Tag tone="warn">Looks live</Tag>;
}

export function SecretQueue({ queue, selected }: { queue: readonly Secret[]; selected: Secret }): ReactNode {
  const rows = useMemo(() => rowsOf(queue), [queue]);
  const move = (direction: 1 | -1): void => selectSecret(neighbour(queue, queue.indexOf(selected), direction));
  useCommand('nextFinding', () => move(1));
  useCommand('previousFinding', () => move(-1));
  const renderSecret = (secret: Secret): ReactNode => (
    <button
      type="button"
      className="list-row"
      aria-current={secret === selected}
      tabIndex={secret === selected ? 0 : -1}
      onKeyDown={(event) => moveOnArrow(event, move)}
      onClick={() => selectSecret(secret)}
    >
      <StatusIcon look={VERDICT_LOOKS[secret.verdict]} />{' '}
      <span className="lines">
        <span className="strong truncate">{secret.ruleName}</span>
        <span className="small muted">
          <FilePath path={secret.file} line={secret.line} />
        </span>
      </span>
      <Mark secret={secret} />
    </button>
  );
  const renderHeading = (verdict: SecretVerdict, size: number): ReactNode => (
    <div className="list-row queue-heading eyebrow">
      <span className="grow">{VERDICT_LOOKS[verdict].word}</span> <span className="figure">{formatNumber(size)}</span>
    </div>
  );
  return (
    <section className="sidebar" aria-label="Queue">
      <VirtualList label="Secret candidates" rows={rows} selectedKey={selected.id}>
        {(row) => ('secret' in row ? renderSecret(row.secret) : renderHeading(row.verdict, row.size))}
      </VirtualList>
    </section>
  );
}
