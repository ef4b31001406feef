import { useQuery } from '@tanstack/react-query';
import { FileDiff, FileUp, FolderGit2, FolderOpen, FolderX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecentRepository } from '#core/model/repository.ts';
import { count } from '#core/model/wording.ts';
import { api } from '../connection/queries.ts';
import { choosePatch } from '../run/review-scope.ts';
import { Link } from '../ui/Link.tsx';
import { Problem } from '../ui/Notice.tsx';
import { Rows, Section } from '../ui/Page.tsx';
import { Tag } from '../ui/Status.tsx';
import { Time } from '../ui/text.tsx';
import { useChooseFolder } from './open-repository.ts';
import './start.css';

interface WayInProps {
  icon: LucideIcon;
  title: string;
  text: string;
  onClick: () => void;
}

function WayIn({ icon: Icon, title, text, onClick }: WayInProps): ReactNode {
  return (
    <button type="button" className="way-in" onClick={onClick}>
      <span className="emblem" data-tone="accent">
        <Icon />
      </span>
      <span className="strong">{title}</span>
      <span className="muted">{text}</span>
    </button>
  );
}

function RecentRow({ repository: { path, name, openedAt, exists } }: { repository: RecentRepository }): ReactNode {
  return (
    <Link className="panel-row" to={{ screen: 'overview', repo: path }}>
      {exists ? <FolderGit2 className="muted" /> : <FolderX className="muted" />}
      <span className="strong truncate">{name}</span>
      <span className="grow muted small truncate" title={path}>
        {path}
      </span>
      {!exists && <Tag tone="warn">Folder is gone</Tag>}
      <span className="muted small figure">
        <Time at={openedAt} />
      </span>
    </Link>
  );
}

function Recent(): ReactNode {
  const { data: recent, error } = useQuery(api.repositories.recent.queryOptions({ staleTime: 0 }));
  const { data: patches = [] } = useQuery(api.runs.list.queryOptions({ input: { repository: null } }));
  if (!recent) return <Problem error={error} />;
  return (
    <Section title="Recent">
      <Rows items={recent}>{(repository) => <RecentRow repository={repository} />}</Rows>
      {patches.length > 0 && (
        <Link className="panel-row" to={{ screen: 'history' }}>
          <FileDiff className="muted" />
          <span className="strong">Patches</span>
          <span className="muted small">{count(patches.length, 'run')} without a repository</span>
        </Link>
      )}
      {recent.length + patches.length === 0 && (
        <p className="panel-row muted">The repositories that you open will be listed here.</p>
      )}
    </Section>
  );
}

export function StartScreen(): ReactNode {
  const chooseFolder = useChooseFolder();
  return (
    <main className="page">
      <div className="page-content start">
        <header className="headline">
          <img src="./icon.svg" alt="" width={44} height={44} />
          <div>
            <h1>Gatehouse</h1>
            <p className="muted">See what holds a change, with the evidence. Everything stays on this machine.</p>
          </div>
        </header>
        <div className="ways-in">
          <WayIn
            icon={FolderOpen}
            title="Open a repository"
            text="Review uncommitted work, a branch or a single commit."
            onClick={chooseFolder}
          />
          <WayIn
            icon={FileUp}
            title="Review a patch"
            text="Choose a diff, or drop it in this window. No repository is needed."
            onClick={() => choosePatch(null)}
          />
        </div>
        <Recent />
      </div>
    </main>
  );
}
