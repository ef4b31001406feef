const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const SHORT_NAMES: Record<string, string> = { ' ': 'Space', Escape: 'Esc', Enter: '↵' };

function isCapital(key: string): boolean {
  return /^[A-Z]$/.test(key);
}

/** A command's key as it is printed on a button. */
export function keyLabel(key: string): string {
  if (key.startsWith('Mod+')) return (IS_APPLE ? '⌘' : 'Ctrl ') + key.slice('Mod+'.length).toUpperCase();
  return isCapital(key) ? `⇧${key}` : (SHORT_NAMES[key] ?? key);
}

/** A command's key as `aria-keyshortcuts` spells it. */
export function keyName(key: string): string {
  if (key === ' ') return 'Space';
  return isCapital(key) ? `Shift+${key}` : key.replace('Mod', IS_APPLE ? 'Meta' : 'Control');
}

/** The command key that an event spells, or null for a chord that belongs to the system. */
export function keyOf(event: KeyboardEvent): string | null {
  // AltGr, which many layouts need for brackets, reports Ctrl and Alt too.
  if (event.getModifierState('AltGraph')) return event.key;
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return event.shiftKey ? null : `Mod+${event.key.toLowerCase()}`;
  if (!/^[a-z]$/i.test(event.key)) return event.key;
  // Caps Lock must not turn one command into another.
  return event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
}
