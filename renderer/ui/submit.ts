import type { KeyboardEvent } from 'react';

/** A dialog's button promises Enter, which a browser honours in one-line fields alone. Shift+Enter begins a line. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement | HTMLButtonElement | HTMLSelectElement>): void {
  const { form } = event.currentTarget;
  if (!form || event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
}
