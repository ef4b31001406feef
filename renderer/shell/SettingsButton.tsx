import { Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../keys/registry.ts';
import { currentRoute, navigate } from '../state/navigation.ts';
import { IconButton } from '../ui/Button.tsx';

function showSettings(): void {
  navigate({ ...currentRoute(), screen: 'settings', section: undefined });
}

export function SettingsButton(): ReactNode {
  useCommand('showSettings', showSettings);
  return <IconButton icon={Settings} label="Settings" command="showSettings" onClick={showSettings} />;
}
