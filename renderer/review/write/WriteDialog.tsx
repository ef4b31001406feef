import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { CATEGORIES, type Category } from '#core/model/finding.ts';
import { GATE_TITLES, gatesOfCategory } from '#core/model/gate.ts';
import { capitalise } from '#core/model/wording.ts';
import type { Remark } from '#core/model/written.ts';
import { recordWriting } from '../../run/decisions.ts';
import { amendRoute } from '../../state/navigation.ts';
import { useStore } from '../../state/store.ts';
import { Excerpt } from '../../ui/Excerpt.tsx';
import { splitPath } from '../../ui/format.ts';
import { Field, FormDialog } from '../../ui/FormDialog.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { submitOnEnter } from '../../ui/submit.ts';
import { type Draft, draft } from './draft.ts';
import './write.css';

const CONTEXT_LINES = 2;
const MOST_LINES = 10;

const WEIGHTS = {
  blocker: { label: 'Blocker S1', severity: 'critical', isQuestion: false },
  major: { label: 'Major S2', severity: 'high', isQuestion: false },
  minor: { label: 'Minor S3', severity: 'low', isQuestion: false },
  question: { label: 'Question', severity: 'high', isQuestion: true },
} as const;
type Weight = keyof typeof WEIGHTS;

const WEIGHT_OPTIONS = (Object.keys(WEIGHTS) as Weight[]).map((value) => ({ value, label: WEIGHTS[value].label }));

type Words = Pick<Remark, 'what' | 'fix' | 'category'> & { weight: Weight };

const BLANK: Words = { what: '', fix: '', category: 'correctness', weight: 'major' };

function effectOf({ weight, category }: Words): string {
  if (weight === 'minor') return 'It holds no gate.';
  if (weight === 'question') return 'It holds no gate unless it is confirmed.';
  const gates = gatesOfCategory(category).map((id) => GATE_TITLES[id]);
  return `It holds ${gates.join(' and ')} until this code changes.`;
}

function Fields({ words, onChange }: { words: Words; onChange: (changes: Partial<Words>) => void }): ReactNode {
  return (
    <>
      <label className="labelled">
        <span className="eyebrow">{words.weight === 'question' ? 'Question' : 'What is wrong'}</span>
        <textarea
          className="field"
          required
          rows={3}
          maxLength={9000}
          placeholder="The first sentence is its title. Put code in `backticks`."
          value={words.what}
          onKeyDown={submitOnEnter}
          onChange={(event) => onChange({ what: event.target.value })}
        />
      </label>
      <Field
        label="Fix"
        placeholder="What would put it right?"
        value={words.fix}
        onChange={(fix) => onChange({ fix })}
      />
      <div className="row write-rating">
        <Segmented
          label="Weight"
          value={words.weight}
          options={WEIGHT_OPTIONS}
          onChange={(weight) => onChange({ weight })}
        />
        <select
          onKeyDown={submitOnEnter}
          className="field"
          aria-label="Category"
          value={words.category}
          onChange={(event) => onChange({ category: event.target.value as Category })}
        >
          {CATEGORIES.map((category) => (
            <option key={category} value={category}>
              {capitalise(category.replace('-', ' '))}
            </option>
          ))}
        </select>
      </div>
    </>
  );
}

function titleOf({ file, start, end }: Draft): string {
  return `Write a finding on ${splitPath(file).name}:${start}${end > start ? `–${end}` : ''}`;
}

/** What was typed outlives a closed dialog, so a look back at the code or a slip of Esc loses nothing. */
export function WriteDialog(): ReactNode {
  const place = useStore(draft);
  const [words, setWords] = useState(BLANK);
  const writing = useMutation({
    mutationFn({ runId, file, start, end }: Draft) {
      const { weight, ...said } = words;
      const { severity, isQuestion } = WEIGHTS[weight];
      return recordWriting({ runId, file, start, end, ...said, severity, isQuestion });
    },
    onSuccess({ findings: [written] }) {
      draft.set(null);
      setWords({ ...words, what: '', fix: '' });
      amendRoute({ finding: written?.id, file: written?.file, step: undefined });
    },
  });
  useEffect(() => () => draft.set(null), []);
  if (!place) return null;
  const firstLine = Math.max(1, place.start - CONTEXT_LINES);
  const lines = place.lines.slice(firstLine - 1, place.end + CONTEXT_LINES).slice(0, MOST_LINES);
  const close = (): void => {
    writing.reset();
    draft.set(null);
  };
  return (
    <FormDialog
      title={titleOf(place)}
      width={680}
      footnote={effectOf(words)}
      action="Write"
      error={writing.error}
      onSubmit={() => !writing.isPending && writing.mutate(place)}
      onClose={close}
    >
      <Excerpt lines={lines} firstLine={firstLine} marked={place.start} lastMarked={place.end} />
      <Fields words={words} onChange={(changes) => setWords({ ...words, ...changes })} />
    </FormDialog>
  );
}
