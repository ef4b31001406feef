import { type KeyboardEvent, type ReactNode, type SubmitEvent, useState } from 'react';
import { DISMISSAL_KINDS, DISMISSAL_TITLES, type DismissalKind } from '#core/model/decision.ts';
import type { Finding } from '#core/model/finding.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Problem } from '../../ui/Notice.tsx';
import { Prose } from '../../ui/text.tsx';
import { useTriage } from '../triage.ts';

const MEANINGS: Record<DismissalKind, string> = {
  'false-positive': 'The finding is wrong about this code.',
  'accepted-risk': 'It is real, and the risk is understood.',
  'wont-fix': 'It is real, and not worth changing.',
};

function Kinds({ chosen, onChoose }: { chosen: DismissalKind; onChoose: (kind: DismissalKind) => void }): ReactNode {
  const chooseByNumber = (event: KeyboardEvent<HTMLInputElement>): void => {
    const radio = event.currentTarget.closest('fieldset')?.querySelectorAll('input')[Number(event.key) - 1];
    radio?.focus();
    radio?.click();
  };
  return (
    <fieldset className="dismissal-kinds">
      <legend className="visually-hidden">Reason</legend>
      {DISMISSAL_KINDS.map((kind, index) => (
        <label key={kind} className="option">
          <input
            type="radio"
            name="kind"
            checked={kind === chosen}
            onChange={() => onChoose(kind)}
            onKeyDown={chooseByNumber}
          />
          <span className="strong">{DISMISSAL_TITLES[kind]}</span>
          <span className="muted small grow">{MEANINGS[kind]}</span>
          <kbd className="muted" aria-hidden>
            {index + 1}
          </kbd>
        </label>
      ))}
    </fieldset>
  );
}

export function DismissDialog({ finding }: { finding: Finding }): ReactNode {
  const { askToDismiss, decide, error } = useTriage();
  const [kind, setKind] = useState<DismissalKind>(DISMISSAL_KINDS[0]);
  const [note, setNote] = useState('');
  const close = (): void => askToDismiss(null);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    decide(finding, { action: 'dismissed', kind, reason: note.trim() });
  };
  return (
    <Modal title={`Dismiss ${finding.label} ${finding.title}`} width={500} onClose={close}>
      <form className="stack" onSubmit={submit}>
        <p className="muted wrap">
          <Prose text={finding.what} />
        </p>
        <Kinds chosen={kind} onChoose={setKind} />
        <label className="labelled">
          <span className="eyebrow">Note (optional)</span>
          <input
            className="field"
            maxLength={10_000}
            placeholder="What should the next reader know?"
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        </label>
        <Problem error={error} />
        <footer>
          <span className="grow muted small">
            It lapses if {finding.measure ? 'the measure grows' : 'this code changes'}.
          </span>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary">
            Dismiss <kbd aria-hidden>↵</kbd>
          </Button>
        </footer>
      </form>
    </Modal>
  );
}
