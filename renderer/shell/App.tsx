import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { api, IMMUTABLE } from '../connection/queries.ts';
import { FolderDialog } from '../start/FolderDialog.tsx';
import { StartScreen } from '../start/StartScreen.tsx';
import { amendRoute, useRoute } from '../state/navigation.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Failure, Loading } from '../ui/Placeholder.tsx';
import { Toasts } from '../ui/toast.tsx';
import { ConnectionNotice } from './ConnectionNotice.tsx';
import { PatchDrop } from './PatchDrop.tsx';
import { Shell } from './Shell.tsx';
import './shell.css';

/** An address that names no screen leads to the repository that Gatehouse was started on. */
function Entrance(): ReactNode {
  const { data: info, error, isPaused } = useQuery(api.app.info.queryOptions(IMMUTABLE));
  useEffect(() => {
    if (info) amendRoute(info.repository ? { screen: 'overview', repo: info.repository } : { screen: 'start' });
  }, [info]);
  if (error) return <Failure title="Gatehouse could not start" text={error.message} />;
  return <Loading label={isPaused ? 'Waiting for Gatehouse…' : 'Starting…'} />;
}

export function App(): ReactNode {
  const { screen, repo = null } = useRoute();
  return (
    <div className="app">
      <ConnectionNotice />
      <ErrorBoundary>
        {screen === '' && <Entrance />}
        {screen === 'start' && <StartScreen />}
        {screen !== '' && screen !== 'start' && <Shell key={repo} repository={repo} />}
      </ErrorBoundary>
      <FolderDialog />
      <PatchDrop repository={repo} />
      <Toasts />
    </div>
  );
}
