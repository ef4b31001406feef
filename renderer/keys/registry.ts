import { useEffectEvent, useLayoutEffect } from 'react';
import { COMMANDS, type CommandId } from './commands.ts';

/** The commands that the current screen offers. */
const available = new Map<CommandId, () => void>();

/** Offers a command while the component is mounted and `isEnabled`. */
export function useCommand(id: CommandId, run: () => void, isEnabled = true): void {
  const handler = useEffectEvent(run);
  useLayoutEffect(() => {
    if (!isEnabled) return undefined;
    available.set(id, () => handler());
    return () => void available.delete(id);
  }, [id, isEnabled]);
}

/** The diff's own text area is read-only, so keys keep working while it has the focus. */
function ownsKeys(target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  return target.closest('input, textarea:not([readonly]), [role="dialog"], [role="menu"]') !== null;
}

/** AltGr, which many layouts need for brackets, reports Ctrl and Alt too. */
function hasModifier(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
}

export function listenForKeys(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event) || ownsKeys(event.target)) return;
    const match = [...available].find(([id]) => COMMANDS[id].key === event.key);
    if (!match) return;
    event.preventDefault();
    event.stopPropagation();
    match[1]();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
}
