import { useMutation } from '@tanstack/react-query';
import { Share2, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Shared } from '#core/model/approval.ts';
import { ACTION_WORDS, type Decision } from '#core/model/decision.ts';
import type { Report, RunInfo } from '#core/model/run.ts';
import { count } from '#core/model/wording.ts';
import { client } from '../connection/client.ts';
import { useCommand } from '../keys/registry.ts';
import { useApprovalDialog } from '../run/approval.ts';
import { reviewScope } from '../run/review-scope.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Rows, Section } from '../ui/Page.tsx';
import { Prose } from '../ui/text.tsx';
import { announce, announceError } from '../ui/toast.tsx';

function describe({ findings, secrets }: Report, { action, subject, by }: Decision): string {
  const place = [...findings, ...secrets].find(({ id }) => id === subject);
  return `${ACTION_WORDS[action]} by ${by.name}${place ? `: ${place.file}:${place.line}` : ''}`;
}

function Entries({ title, entries }: { title: string; entries: readonly string[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <details className="kind-list">
      <summary className="panel-row">
        <span className="grow">{title}</span> <span className="muted figure">{entries.length}</span>
      </summary>
      <Rows items={entries}>{(entry) => <p className="panel-row small wrap">{entry}</p>}</Rows>
    </details>
  );
}

function describeShared({ written, problems }: Shared): string {
  const wrote = written.length > 0 ? `Wrote ${count(written.length, 'file')} to` : 'Nothing new to write to';
  return [`${wrote} \`.gatehouse/decisions/\`. Commit that folder, and run again.`, ...problems].join(' ');
}

function ShareButton({ runId }: { runId: string }): ReactNode {
  const { mutate, data, isPending } = useMutation({
    mutationFn: () => client.runs.share({ runId }),
    onError: announceError,
  });
  useCommand('share', () => mutate(undefined, { onSuccess: (shared) => announce(describeShared(shared)) }));
  return (
    <div className="panel-row wrapping">
      <Button icon={Share2} disabled={isPending} onClick={() => mutate()}>
        Share decisions
      </Button>
      <output className="muted small wrap">
        <Prose text={data ? describeShared(data) : 'Writes them to `.gatehouse/decisions/`, for teammates and CI.'} />
      </output>
    </div>
  );
}

export function Sharing({ report }: { report: Report }): ReactNode {
  const { added, unshared, unmatched } = report.sharing;
  if (added.length + unshared.length + unmatched.length === 0) return null;
  return (
    <Section title="Decisions">
      {unshared.length > 0 && report.run.repository && <ShareButton key={unshared.length} runId={report.run.id} />}
      <Entries title="Not shared yet" entries={unshared.map((decision) => describe(report, decision))} />
      <Entries title="Added by this change" entries={added.map(({ summary }) => summary)} />
      <Entries
        title="Matching nothing any more"
        entries={unmatched.map(({ path, summary }) => `${summary} (${path})`)}
      />
    </Section>
  );
}

/** Only the latest run of the branch at hand has a round to close. A commit or a patch stands alone. */
export function NextRound({ run }: { run: RunInfo }): ReactNode {
  const { repository, state, runs } = useWorkspace();
  const scope = run.scope.mode === 'patch' || run.scope.mode === 'commit' ? null : run.scope;
  const dialog = useApprovalDialog(run.id, `Round ${run.round} closed`, () => scope && reviewScope(repository, scope));
  const canStart = scope !== null && runs[0]?.run.id === run.id && state?.branch === run.branch;
  useCommand('nextRound', dialog.open, canStart);
  if (!canStart) return null;
  return (
    <>
      <Button variant="ghost" icon={StepForward} onClick={dialog.open}>
        Start next round
      </Button>
      {dialog.isOpen && (
        <FormDialog
          {...dialog.frame}
          title={`Start round ${run.round + 1}`}
          summary="This closes the round and reviews the change again. A finding that still blocks in its third round is escalated to the product lead."
          footnote="Decisions and sign-offs are kept."
          action="Start"
          onSubmit={() => dialog.submit({ type: 'next-round' })}
        />
      )}
    </>
  );
}
