import { type KeyboardEvent, type ReactNode, type SubmitEvent, useState } from 'react';
import { Button } from './Button.tsx';
import { Modal } from './Modal.tsx';
import { Problem } from './Notice.tsx';
import { Prose } from './text.tsx';
import './reason.css';

export interface Reason {
  title: string;
  meaning: string;
}

interface ReasonsProps<Choice> {
  reasons: readonly Choice[];
  chosen: Choice | undefined;
  onChoose: (reason: Choice) => void;
}

function chooseByNumber(event: KeyboardEvent<HTMLInputElement>): void {
  const radio = event.currentTarget.closest('fieldset')?.querySelectorAll('input')[Number(event.key) - 1];
  radio?.focus();
  radio?.click();
}

function Reasons<Choice extends Reason>({ reasons, chosen, onChoose }: ReasonsProps<Choice>): ReactNode {
  return (
    <fieldset className="reasons">
      <legend className="visually-hidden">Reason</legend>
      {reasons.map((reason, index) => (
        <label key={reason.title} className="option">
          <input
            type="radio"
            name="reason"
            checked={reason === chosen}
            onChange={() => onChoose(reason)}
            onKeyDown={chooseByNumber}
          />
          <span className="strong">{reason.title}</span>
          <span className="muted small grow">{reason.meaning}</span>
          <kbd className="muted" aria-hidden>
            {index + 1}
          </kbd>
        </label>
      ))}
    </fieldset>
  );
}

interface ReasonDialogProps<Choice> {
  title: string;
  summary: string;
  /** The first is chosen to begin with, so Enter alone accepts it. */
  reasons: readonly Choice[];
  footnote: string;
  action: string;
  error: Error | null;
  onSubmit: (reason: Choice, note: string) => void;
  onClose: () => void;
}

/** Asks why: one of a few reasons, and a note. */
export function ReasonDialog<Choice extends Reason>(props: ReasonDialogProps<Choice>): ReactNode {
  const { title, summary, reasons, footnote, action, error, onSubmit, onClose } = props;
  const [chosen, setChosen] = useState(reasons[0]);
  const [note, setNote] = useState('');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (chosen) onSubmit(chosen, note.trim());
  };
  return (
    <Modal title={title} width={520} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        <p className="muted wrap">
          <Prose text={summary} />
        </p>
        <Reasons reasons={reasons} chosen={chosen} onChoose={setChosen} />
        <label className="labelled">
          <span className="eyebrow">Note (optional)</span>
          <input
            className="field"
            maxLength={9000}
            placeholder="What should the next reader know?"
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
        </label>
        <Problem error={error} />
        <footer>
          <span className="grow muted small">{footnote}</span>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            {action} <kbd aria-hidden>↵</kbd>
          </Button>
        </footer>
      </form>
    </Modal>
  );
}
