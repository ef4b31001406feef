import { Check, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Condition, type Gate, GATE_TITLES } from '#core/model/gate.ts';
import { count } from '#core/model/wording.ts';
import { routeToHolders } from '../state/holders.ts';
import { Link } from '../ui/Link.tsx';
import { RESULT_LOOKS } from '../ui/looks.ts';
import { Section, useSection } from '../ui/Page.tsx';
import { Status, StatusIcon } from '../ui/Status.tsx';
import { Prose } from '../ui/text.tsx';

function ConditionRow({ gate, condition }: { gate: Gate; condition: Condition }): ReactNode {
  if (condition.holds) {
    return (
      <div className="condition muted" title={condition.detail}>
        <StatusIcon look={{ word: 'Met', icon: Check, tone: 'good' }} />
        {condition.title}
      </div>
    );
  }
  const { findings } = condition.heldBy;
  return (
    <Link className="condition" to={routeToHolders(gate, condition)} title={condition.detail}>
      <StatusIcon look={RESULT_LOOKS[condition.result]} />
      <span className="lines">
        <span className="strong">{condition.title}</span>
        {findings.length === 0 && (
          <span className="muted small wrap">
            <Prose text={condition.detail} />
          </span>
        )}
      </span>
      {findings.length > 0 && <span className="link figure">Held by {count(findings.length, 'finding')}</span>}
      <ChevronRight className="muted" />
    </Link>
  );
}

function GateRow({ gate }: { gate: Gate }): ReactNode {
  const [element, isNamed] = useSection(gate.id);
  return (
    <section className="gate" aria-label={GATE_TITLES[gate.id]} ref={element} data-highlighted={isNamed}>
      <div>
        <h3>{GATE_TITLES[gate.id]}</h3>
        <Status look={RESULT_LOOKS[gate.result]} />
      </div>
      <ul>
        {gate.conditions.map((condition) => (
          <li key={condition.id}>
            <ConditionRow gate={gate} condition={condition} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gates({ gates }: { gates: readonly Gate[] }): ReactNode {
  const passing = gates.filter(({ result }) => result === 'pass').length;
  return (
    <Section title="Gates and their conditions" aside={`${passing} of ${gates.length} pass`}>
      {gates.map((gate) => (
        <GateRow key={gate.id} gate={gate} />
      ))}
    </Section>
  );
}
