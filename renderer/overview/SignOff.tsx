import { ListChecks, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ChecklistItem, SIGNED_GATES, type SignedGate } from '#core/model/approval.ts';
import { GATE_TITLES } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { count } from '#core/model/wording.ts';
import { useCommand } from '../keys/registry.ts';
import { whyNotLead } from '../review/offers.ts';
import { useApprovalDialog } from '../run/approval.ts';
import { useReading } from '../run/review-progress.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { CHECKLIST } from '../state/holders.ts';
import { Button } from '../ui/Button.tsx';
import { DecisionEntry } from '../ui/Decisions.tsx';
import { titleOfRun } from '../ui/format.ts';
import { NoteDialog } from '../ui/FormDialog.tsx';
import { Link } from '../ui/Link.tsx';

interface SignOffProps {
  report: Report;
  gate: SignedGate;
}

interface SignButtonProps extends SignOffProps {
  label?: string;
  variant?: 'plain' | 'primary';
}

export function tallyOf(checklist: readonly ChecklistItem[]): string {
  return `${checklist.filter(({ tick }) => tick).length} of ${count(checklist.length, 'item')} ticked`;
}

/** What the signer may have overlooked. */
function looseEnds({ files, findings, checklist }: Report, viewed: ReadonlySet<string>): string {
  const ends = [
    [findings.filter(({ blocks }) => blocks).length, 'finding still blocks', 'findings still block'],
    [files.filter(({ path }) => !viewed.has(path)).length, 'file is not marked viewed', 'files are not marked viewed'],
    [checklist.filter(({ tick }) => !tick).length, 'checklist item has no tick', 'checklist items have no tick'],
  ] as const;
  return ends.map(([amount, one, many]) => (amount > 0 ? ` ${count(amount, one, many)}.` : '')).join('');
}

export function SignButton({ report, gate, label, variant = 'plain' }: SignButtonProps): ReactNode {
  const { run, files, team, signOffs } = report;
  const user = useWorkspace().state?.user;
  const { viewed } = useReading(run.id);
  const title = GATE_TITLES[gate];
  const dialog = useApprovalDialog(run.id, `${title} signed`);
  const obstacle = gate === 'engineering' ? whyNotLead(team, user) : null;
  const isNext = obstacle === null && gate === SIGNED_GATES.find((id) => signOffs[id] === null);
  useCommand('signOff', dialog.open, isNext);
  return (
    <>
      <Button
        icon={PenLine}
        variant={variant}
        {...(isNext && { command: 'signOff' })}
        disabled={obstacle !== null}
        onClick={dialog.open}
      >
        {label ?? `Sign off ${title}`}
      </Button>
      {obstacle && <span className="muted small wrap">{obstacle}</span>}
      {dialog.isOpen && (
        <NoteDialog
          {...dialog.frame}
          title={`Sign off ${title}${user ? ` as ${user.name}` : ''}`}
          summary={`${titleOfRun(run)}: ${count(files.length, 'file')}, exactly as this run shows the change.${gate === 'engineering' ? '' : looseEnds(report, viewed)}`}
          placeholder="What should the next reader know?"
          footnote="A clean rebase keeps it. An edit voids it."
          action="Sign off"
          onSubmit={(reason) => dialog.submit({ type: 'sign', gate, reason })}
        />
      )}
    </>
  );
}

/** Who signed a gate, or the way to sign it. */
export function SignOff({ report, gate }: SignOffProps): ReactNode {
  const signature = report.signOffs[gate];
  return (
    <div className="sign-off row wrapping">
      {signature ? (
        <div className="wrap">
          <DecisionEntry decision={signature} />
        </div>
      ) : (
        <SignButton report={report} gate={gate} />
      )}
      {gate === 'review-judgement' && (
        <Link className="link small row" to={CHECKLIST}>
          <ListChecks /> Checklist: {tallyOf(report.checklist)}
        </Link>
      )}
    </div>
  );
}
