import type { ScopeInput, Upload } from '#core/contract/contract.ts';
import { currentRoute, navigate } from '../state/navigation.ts';
import { announce } from '../ui/toast.tsx';
import { startRun } from './attempt.ts';

const MAX_MEGABYTES = 50;

/** Starts a run, and shows its progress on the Overview. */
export function reviewScope(repository: string | null, scope: ScopeInput, sarif?: Upload[]): void {
  const { repo = null, run } = currentRoute();
  void startRun({ repository, scope, sarif });
  navigate({ screen: 'overview', repo: repository ?? undefined, run: repo === repository ? run : undefined });
}

export function readUpload(file: File, onRead: (upload: Upload) => void): void {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    announce(`${file.name} is over ${MAX_MEGABYTES} MB. Give it to \`gatehouse check\` instead.`, 'bad');
    return;
  }
  const reader = new FileReader();
  reader.addEventListener('load', () => {
    const base64 = typeof reader.result === 'string' ? (reader.result.split('base64,')[1] ?? '') : '';
    onRead({ name: file.name, base64 });
  });
  reader.addEventListener('error', () => announce(`${file.name} could not be read. Choose a file.`, 'bad'));
  reader.readAsDataURL(file);
}

export function reviewPatch(repository: string | null, file: File): void {
  readUpload(file, (upload) => reviewScope(repository, { mode: 'patch', ...upload }));
}

export function choosePatch(repository: string | null): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) reviewPatch(repository, file);
  });
  input.click();
}
