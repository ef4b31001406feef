import type { ScopeInput } from '#core/contract/contract.ts';
import { currentRoute, navigate } from '../state/navigation.ts';
import { announce } from '../ui/toast.tsx';
import { startRun } from './attempt.ts';

const MAX_PATCH_MEGABYTES = 50;

/** Starts a run, and shows its progress on the Overview. */
export function reviewScope(repository: string | null, scope: ScopeInput): void {
  const { repo = null, run } = currentRoute();
  void startRun({ repository, scope });
  navigate({ screen: 'overview', repo: repository ?? undefined, run: repo === repository ? run : undefined });
}

/** The bytes go as they are, because the service knows the encodings that patches are saved in. */
export function reviewPatch(repository: string | null, file: File): void {
  if (file.size > MAX_PATCH_MEGABYTES * 2 ** 20) {
    announce(`${file.name} is over ${MAX_PATCH_MEGABYTES} MB. Review it with \`gatehouse check --patch\`.`, 'bad');
    return;
  }
  const reader = new FileReader();
  reader.addEventListener('load', () => {
    const base64 = typeof reader.result === 'string' ? (reader.result.split('base64,')[1] ?? '') : '';
    reviewScope(repository, { mode: 'patch', name: file.name, base64 });
  });
  reader.addEventListener('error', () => announce(`${file.name} could not be read. Choose a patch file.`, 'bad'));
  reader.readAsDataURL(file);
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
