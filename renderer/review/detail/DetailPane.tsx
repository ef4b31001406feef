import { Check, CircleOff, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Finding, type FindingGroup, groupOf } from '#core/model/finding.ts';
import { GATE_TITLES, gatesOfCategory } from '#core/model/gate.ts';
import type { Report } from '#core/model/run.ts';
import { SECRET_RULE } from '#core/model/secret.ts';
import { FindingExhibits } from '../../evidence/FindingExhibits.tsx';
import { useCommand } from '../../keys/registry.ts';
import { Button } from '../../ui/Button.tsx';
import { FindingLabel } from '../../ui/FindingLine.tsx';
import { capitalise } from '../../ui/format.ts';
import { Link } from '../../ui/Link.tsx';
import { GROUP_LOOKS } from '../../ui/looks.ts';
import { Status } from '../../ui/Status.tsx';
import { Prose } from '../../ui/text.tsx';
import { actionsFor, useTriage } from '../triage.ts';
import { Decisions, LapsedDecision } from '../../ui/Decisions.tsx';
import { MeasureBar, Trace } from './Evidence.tsx';
import { FixBlock } from './FixBlock.tsx';
import { Part } from '../../ui/Part.tsx';
import './detail.css';

const WHY_IT_HOLDS_NOTHING: Record<FindingGroup, string> = {
  blocking: '',
  waiting: 'Someone else has to agree',
  suspected: 'Holds no gate until confirmed',
  minor: 'Holds no gate',
  existing: 'Was there before this change',
  decided: 'Holds no gate',
};

function Standing({ finding }: { finding: Finding }): ReactNode {
  const group = groupOf(finding);
  const look = GROUP_LOOKS[group];
  const held = finding.blocks ? gatesOfCategory(finding.category) : [];
  const effect =
    held.length > 0 ? `Holds ${held.map((id) => GATE_TITLES[id]).join(', ')}` : WHY_IT_HOLDS_NOTHING[group];
  return (
    <p className="standing small">
      <Status look={group === 'decided' ? { ...look, word: capitalise(finding.status) } : look} />
      <span className="muted">{effect}</span>
    </p>
  );
}

function Actions({ finding }: { finding: Finding }): ReactNode {
  const { askToDismiss, decide } = useTriage();
  const offered = actionsFor(finding);
  const dismiss = (): void => askToDismiss(finding);
  const confirm = (): void => decide(finding, { action: 'confirmed' });
  const reopen = (): void => decide(finding, { action: 'open' });
  useCommand('dismiss', dismiss, offered.dismiss);
  useCommand('confirm', confirm, offered.confirm);
  useCommand('reopen', reopen, offered.reopen);
  return (
    <div className="detail-actions">
      {offered.confirm && (
        <Button icon={Check} command="confirm" onClick={confirm}>
          Confirm
        </Button>
      )}
      {offered.dismiss && (
        <Button icon={CircleOff} command="dismiss" onClick={dismiss}>
          Dismiss
        </Button>
      )}
      {offered.reopen && (
        <Button icon={RotateCcw} command="reopen" onClick={reopen}>
          {offered.dismiss ? 'Unconfirm' : 'Reopen'}
        </Button>
      )}
    </div>
  );
}

function Provenance({ finding }: { finding: Finding }): ReactNode {
  const { rule, alsoReportedAs, severity, confidence, confirmed, origin, blame, probe } = finding;
  return (
    <dl className="provenance small">
      <dt>Rule</dt>
      <dd className="mono">{rule}</dd>
      {alsoReportedAs.length > 0 && (
        <>
          <dt>Also as</dt>
          <dd className="mono">{alsoReportedAs.join(', ')}</dd>
        </>
      )}
      <dt>Rated</dt>
      <dd>
        {capitalise(severity)} · {confirmed ? 'confirmed' : confidence} · {origin}
      </dd>
      {blame && (
        <>
          <dt>Blame</dt>
          <dd>
            {blame.author === ''
              ? 'Not committed yet'
              : `${blame.author}, ${blame.authorTime.slice(0, 10)}, ${blame.commit}`}
          </dd>
        </>
      )}
      <dt>Probe</dt>
      <dd>{probe}</dd>
    </dl>
  );
}

interface DetailPaneProps {
  report: Report;
  finding: Finding;
  step: number | null;
}

export function DetailPane({ report, finding, step }: DetailPaneProps): ReactNode {
  return (
    <section className="detail" aria-label="Finding">
      <header>
        <h2>
          <FindingLabel finding={finding} /> <span className="wrap">{finding.title}</span>
        </h2>
        <Standing finding={finding} />
        <Actions finding={finding} />
      </header>
      <div className="detail-body" key={finding.id}>
        {finding.rule === SECRET_RULE && (
          <Link className="link" to={{ screen: 'secrets', secret: finding.id }}>
            See the evidence, and give a verdict
          </Link>
        )}
        {finding.hint && <LapsedDecision decision={finding.hint} />}
        <Part title="What">
          <p>
            <Prose text={finding.what} />
          </p>
          {finding.measure && <MeasureBar measure={finding.measure} />}
        </Part>
        {finding.evidence && (
          <Part title="Evidence">
            <FindingExhibits evidence={finding.evidence} />
          </Part>
        )}
        <Part title="Why it matters">
          <p>
            <Prose text={finding.why} />
          </p>
        </Part>
        <Part title="Fix">
          <p>
            <Prose text={finding.fix} />
          </p>
          {finding.fixCode && <FixBlock fixCode={finding.fixCode} />}
        </Part>
        {finding.suppression !== null && (
          <Part title="Dismissed by the author">
            <p>{finding.suppression}</p>
          </Part>
        )}
        <Decisions decisions={finding.decisions} />
        <Trace finding={finding} current={step} files={report.files} />
        <Provenance finding={finding} />
      </div>
    </section>
  );
}
