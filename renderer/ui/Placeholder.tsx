import { LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from './text.tsx';
import type { Tone } from './tone.ts';

interface PlaceholderProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  text?: ReactNode;
  /** The ways on. */
  children?: ReactNode;
}

/** Fills a pane that has nothing else to show. */
export function Placeholder({ icon: Icon, tone = 'quiet', title, text, children }: PlaceholderProps): ReactNode {
  return (
    <div className="placeholder" role={tone === 'bad' ? 'alert' : undefined}>
      <span className="emblem" data-tone={tone}>
        <Icon />
      </span>
      <h2>{title}</h2>
      {text && <p>{typeof text === 'string' ? <Prose text={text} /> : text}</p>}
      {children && <div className="row actions">{children}</div>}
    </div>
  );
}

export function Failure(props: Omit<PlaceholderProps, 'icon' | 'tone'>): ReactNode {
  return <Placeholder icon={TriangleAlert} tone="bad" {...props} />;
}

export function Loading({ label }: { label: string }): ReactNode {
  return (
    <output className="placeholder loading muted">
      <LoaderCircle className="spin" />
      {label}
    </output>
  );
}
