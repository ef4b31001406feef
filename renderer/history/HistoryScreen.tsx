import { GitBranch, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '#core/model/collections.ts';
import { GATE_TITLES } from '#core/model/gate.ts';
import type { RunSummary } from '#core/model/run.ts';
import { shortRef } from '#core/model/scope.ts';
import { count } from '#core/model/wording.ts';
import { forgetOutcome } from '../run/attempt.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { useRoute } from '../state/navigation.ts';
import { titleOfRun } from '../ui/format.ts';
import { Link } from '../ui/Link.tsx';
import { RESULT_LOOKS } from '../ui/looks.ts';
import { Page, Rows, Section } from '../ui/Page.tsx';
import { Failure, Loading, Placeholder } from '../ui/Placeholder.tsx';
import { Status, StatusIcon, Tag } from '../ui/Status.tsx';
import { LineCounts, Time } from '../ui/text.tsx';
import './history.css';

function RunRow({ summary }: { summary: RunSummary }): ReactNode {
  const { run, result, gates, files, blocking } = summary;
  const isInView = useRoute().run === run.id;
  return (
    <Link className="panel-row run-row" to={{ screen: 'overview', run: run.id }} onClick={forgetOutcome}>
      <Status look={RESULT_LOOKS[result]} />
      <span className="lines">
        <span className="row">
          <span className="strong truncate">{titleOfRun(run)}</span>
          {isInView && <Tag tone="accent">In view</Tag>}
        </span>
        <span className="muted small truncate">
          {run.head !== null && `${shortRef(run.head)} · `}Round {run.round} · {count(files, 'file')}{' '}
          <LineCounts {...summary} />
        </span>
      </span>
      <span className="figure">{blocking > 0 && `${blocking} blocking`}</span>
      <span className="row">
        {gates.map((gate) => (
          <StatusIcon
            key={gate.id}
            look={RESULT_LOOKS[gate.result]}
            label={`${GATE_TITLES[gate.id]}: ${gate.result}`}
          />
        ))}
      </span>
      <span className="muted small figure">
        <Time at={run.startedAt} />
      </span>
    </Link>
  );
}

export function HistoryScreen(): ReactNode {
  const { runs, isLoading, error } = useWorkspace();
  if (runs.length === 0) {
    if (isLoading) return <Loading label="Loading the history…" />;
    if (error) return <Failure title="The history could not be opened" text={error.message} />;
    return (
      <Placeholder
        icon={History}
        title="No runs yet"
        text="Each run is kept here with its diff, and opens whole even after its branch is gone."
      />
    );
  }
  const reviews = [...groupBy(runs, ({ run }) => run.branch)];
  return (
    <Page>
      {reviews.map(([branch, review]) => {
        const title = (
          <>
            <GitBranch className="muted" />
            <span className="truncate">{branch ?? 'No branch'}</span>
          </>
        );
        return (
          <Section key={branch} title={title} aside={count(review.length, 'run')}>
            <Rows items={review} limit={12}>
              {(summary) => <RunRow summary={summary} />}
            </Rows>
          </Section>
        );
      })}
    </Page>
  );
}
