import type { LucideIcon } from 'lucide-react';

export type Tone = 'bad' | 'warn' | 'good' | 'accent' | 'quiet';

/** A status is always a word and an icon, never a colour alone. */
export interface Look {
  word: string;
  icon: LucideIcon;
  tone: Tone;
}
