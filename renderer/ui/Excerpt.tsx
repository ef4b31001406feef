import type { ReactNode } from 'react';

interface ExcerptProps {
  lines: readonly string[];
  firstLine: number;
  marked: number;
  lastMarked?: number;
}

export function Excerpt({ lines, firstLine, marked, lastMarked = marked }: ExcerptProps): ReactNode {
  return (
    <div className="excerpt mono">
      {lines.map((text, index) => (
        <div key={index} data-marked={firstLine + index >= marked && firstLine + index <= lastMarked}>
          <span className="figure">{firstLine + index}</span>
          <span>{text}</span>
        </div>
      ))}
    </div>
  );
}
