import { Archive, FolderX, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunInfo } from '#core/model/run.ts';
import { describeScope } from '#core/model/scope.ts';
import { isUpdating } from '../run/attempt.ts';
import { reviewScope } from '../run/review-scope.ts';
import { useRoute } from '../state/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Link } from '../ui/Link.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Tag } from '../ui/Status.tsx';
import { Prose, Time } from '../ui/text.tsx';
import { useWorkspace } from './workspace.ts';

export function RunCaption(): ReactNode {
  const { report } = useWorkspace();
  return (
    <div className="run-caption muted small">
      {report && (
        <>
          <span className="truncate">
            Ran <Time at={report.run.startedAt} />
          </span>
          <Tag>Round {report.run.round}</Tag>
        </>
      )}
    </div>
  );
}

function Origin({ run }: { run: RunInfo }): ReactNode {
  return (
    <>
      of {describeScope(run.scope)}
      {run.branch && ` on ${run.branch}`}, made <Time at={run.startedAt} />.
    </>
  );
}

function StoredRunNotice({ run }: { run: RunInfo }): ReactNode {
  const { repository, state } = useWorkspace();
  if (!state) return null;
  const review = (): void => reviewScope(repository, state.suggestedScope);
  return (
    <Notice
      icon={Archive}
      action={
        <Button variant="compact" onClick={review}>
          Review {describeScope(state.suggestedScope)} now
        </Button>
      }
    >
      This is the last stored run, <Origin run={run} /> It doesn’t show edits made since.
    </Notice>
  );
}

/** Says so whenever the run in view is not the one that was just made. */
export function RunNotice(): ReactNode {
  const { report, runs, attempt, stateError } = useWorkspace();
  const { screen } = useRoute();
  const [latest] = runs;
  if (!report || !latest || isUpdating(attempt)) return null;
  if (latest.run.id !== report.run.id) {
    const action = (
      <Link className="button compact" to={{ screen, run: latest.run.id }}>
        Show the latest run
      </Link>
    );
    return (
      <Notice icon={History} tone="warn" action={action}>
        <strong>You are looking at a past run</strong> <Origin run={report.run} />
      </Notice>
    );
  }
  if (stateError)
    return (
      <Notice icon={FolderX} tone="warn">
        <Prose text={stateError.message} /> Stored runs still open.
      </Notice>
    );
  const isFresh = attempt?.phase === 'stored' && attempt.runId === report.run.id;
  return !isFresh && screen === 'overview' && <StoredRunNotice run={report.run} />;
}
