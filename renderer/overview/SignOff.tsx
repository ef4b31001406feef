import { ListChecks, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SignedGate } from '#core/model/approval.ts';
import { GATE_TITLES } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { count } from '#core/model/wording.ts';
import { tallyOf } from '../evidence/Checklist.tsx';
import { whyNotLead } from '../review/offers.ts';
import { useApprovalDialog } from '../run/approval.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { CHECKLIST } from '../state/holders.ts';
import { Button } from '../ui/Button.tsx';
import { DecisionEntry } from '../ui/Decisions.tsx';
import { titleOfRun } from '../ui/format.ts';
import { NoteDialog } from '../ui/FormDialog.tsx';
import { Link } from '../ui/Link.tsx';
import { announce } from '../ui/toast.tsx';

interface SignOffProps {
  report: Report;
  gate: SignedGate;
}

function SignButton({ report: { run, files, team }, gate }: SignOffProps): ReactNode {
  const user = useWorkspace().state?.user;
  const title = GATE_TITLES[gate];
  const dialog = useApprovalDialog(run.id, () => announce(`${title} signed`));
  const obstacle = gate === 'engineering' ? whyNotLead(team, user) : null;
  return (
    <>
      <Button icon={PenLine} disabled={obstacle !== null} onClick={dialog.open}>
        Sign off {title}
      </Button>
      {obstacle && <span className="muted small wrap">{obstacle}</span>}
      {dialog.isOpen && (
        <NoteDialog
          {...dialog.frame}
          title={`Sign off ${title}${user ? ` as ${user.name}` : ''}`}
          summary={`${titleOfRun(run)}: ${count(files.length, 'file')}, exactly as this run shows the change.`}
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
