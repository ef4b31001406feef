import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';

export interface VirtualRow {
  key: string;
  height: number;
}

interface VirtualListProps<Row> {
  label: string;
  rows: readonly Row[];
  /** This row is kept in view, and takes the focus along while the list has it. */
  selectedKey: string | undefined;
  children: (row: Row) => ReactNode;
}

export function VirtualList<Row extends VirtualRow>({
  label,
  rows,
  selectedKey,
  children,
}: VirtualListProps<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- it concerns React Compiler, which is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rows[index]?.height ?? 0,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 8,
    paddingEnd: 8,
    scrollPaddingStart: 48,
    scrollPaddingEnd: 48,
  });

  const selectedIndex = rows.findIndex(({ key }) => key === selectedKey);
  useEffect(() => {
    if (selectedIndex < 0) return;
    virtualizer.scrollToIndex(selectedIndex);
    if (!scroller.current?.contains(document.activeElement)) return;
    scroller.current.querySelector<HTMLElement>('[aria-current="true"]')?.focus({ preventScroll: true });
  }, [virtualizer, selectedIndex, selectedKey]);

  return (
    <div className="virtual-list" ref={scroller}>
      <ul aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ key, index, start, size }) => {
          const row = rows[index];
          return (
            <li key={key} aria-posinset={index + 1} aria-setsize={rows.length} style={{ top: start, height: size }}>
              {row && children(row)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
