import { Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '../ui/Placeholder.tsx';

export function SettingsScreen(): ReactNode {
  return <Placeholder icon={Settings} title="Settings" text="See docs/configuration.md." />;
}
