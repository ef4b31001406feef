import type { ReactNode } from 'react';
import { DISMISSAL_KINDS, DISMISSAL_TITLES, type DismissalKind } from '#core/model/decision.ts';
import type { Finding } from '#core/model/finding.ts';
import { ReasonDialog } from '../../ui/ReasonDialog.tsx';
import { useTriage } from '../triage.ts';

const MEANINGS: Record<DismissalKind, string> = {
  'false-positive': 'The finding is wrong about this code.',
  'accepted-risk': 'It is real, and the risk is understood.',
  'wont-fix': 'It is real, and not worth changing.',
};

const REASONS = DISMISSAL_KINDS.map((kind) => ({ kind, title: DISMISSAL_TITLES[kind], meaning: MEANINGS[kind] }));

export function DismissDialog({ finding }: { finding: Finding }): ReactNode {
  const { askToDismiss, decide, error } = useTriage();
  return (
    <ReasonDialog
      title={`Dismiss ${finding.label} ${finding.title}`}
      summary={finding.what}
      reasons={REASONS}
      footnote={`It lapses if ${finding.measure ? 'the measure grows' : 'this code changes'}.`}
      action="Dismiss"
      error={error}
      onSubmit={({ kind }, reason) => decide(finding, { action: 'dismissed', kind, reason })}
      onClose={() => askToDismiss(null)}
    />
  );
}
