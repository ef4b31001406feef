import type { RunEvent } from '#core/model/run.ts';
import { printable } from '#core/reports/terminal.ts';

/** A run that is over by then never shows progress, so nothing flickers. */
const QUIET_MS = 400;

function describe(event: RunEvent): string | null {
  if (event.type === 'step') return `${event.step}…`;
  return event.type === 'progress' ? `${event.probe} ${event.done}/${event.total}` : null;
}

/** One line on a terminal's stderr, rewritten as the run goes on. */
export function progressLine(): { show: (event: RunEvent) => void; clear: () => void } {
  const { stderr } = process;
  const started = performance.now();
  let isShown = false;
  const rewrite = (text: string): void => {
    stderr.cursorTo(0);
    stderr.write(text);
    stderr.clearLine(1);
  };
  return {
    show(event) {
      const text = describe(event);
      if (text === null || !stderr.isTTY || performance.now() - started < QUIET_MS) return;
      isShown = true;
      rewrite(`Reviewing: ${printable(text)}`);
    },
    clear() {
      if (isShown) rewrite('');
    },
  };
}
