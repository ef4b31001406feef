import { useEffect, useEffectEvent } from 'react';
import type { Upload } from '#core/contract/contract.ts';
import { announce } from '../ui/toast.tsx';
import { readUpload } from './review-scope.ts';

let receiver: ((upload: Upload) => void) | null = null;

export function isSarif({ name }: File): boolean {
  return /\.(?:sarif|json)$/i.test(name);
}

/** A log belongs to a change, so it can be dropped only where a scope is in view. */
export function useDroppedSarif(onDrop: (upload: Upload) => void, isEnabled: boolean): void {
  const handler = useEffectEvent(onDrop);
  useEffect(() => {
    receiver = isEnabled ? (upload) => handler(upload) : null;
    return () => void (receiver = null);
  }, [isEnabled]);
}

export function dropSarif(file: File): void {
  if (receiver) readUpload(file, receiver);
  else announce('Open the change that this SARIF log is about, and drop it there.', 'bad');
}
