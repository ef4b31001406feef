import type { ReactNode } from 'react';
import { groupBy } from '#core/model/collections.ts';
import { gapsFirst, leavesGap, type Probe } from '#core/model/probe.ts';
import type { Report } from '#core/model/run.ts';
import { count } from '#core/model/wording.ts';
import { PROBES_SECTION } from '../state/holders.ts';
import { formatDuration } from '../ui/format.ts';
import { Link } from '../ui/Link.tsx';
import { lookOfProbe, RESULT_LOOKS } from '../ui/looks.ts';
import { Rows, Section } from '../ui/Page.tsx';
import { Status, StatusIcon } from '../ui/Status.tsx';
import { FilePath, Prose } from '../ui/text.tsx';
import { coverageOf, type UnreadFile } from './coverage.ts';

function ProbeRow({ probe }: { probe: Probe }): ReactNode {
  const { id, status, reason, why, files, notAnalysed, durationMs } = probe;
  const isPartial = status === 'ran' && leavesGap(probe);
  const explanation = isPartial ? `Could not read ${count(notAnalysed.length, 'file')}, listed below.` : reason;
  return (
    <Link
      className="panel-row with-reason"
      to={{ screen: 'evidence', probe: id }}
      title={`${why} (${formatDuration(durationMs)})`}
    >
      <span className="strong grow truncate">{id}</span>
      {status === 'ran' && <span className="muted small figure">{count(files.length, 'file')}</span>}
      <Status look={lookOfProbe(probe)} />
      {explanation && (
        <p className="muted small wrap">
          <Prose text={explanation} />
        </p>
      )}
    </Link>
  );
}

export function Probes({ probes }: { probes: readonly Probe[] }): ReactNode {
  return (
    <Section title="Probes" name={PROBES_SECTION}>
      <Rows items={gapsFirst(probes)} limit={10}>
        {(probe) => <ProbeRow probe={probe} />}
      </Rows>
      {probes.length === 0 && <p className="panel-row muted">Nothing in this change called for a probe.</p>}
    </Section>
  );
}

function UnreadGroup({ reason, files }: { reason: string; files: readonly UnreadFile[] }): ReactNode {
  const isGap = files.some((file) => file.isGap);
  return (
    <>
      <h3 className="subheading eyebrow row">
        {isGap && <StatusIcon look={RESULT_LOOKS.incomplete} />}
        <span className="grow wrap">
          <Prose text={reason} />
        </span>
        <span className="figure">{files.length}</span>
      </h3>
      <Rows items={files} limit={2}>
        {({ path }) => (
          <Link className="panel-row" to={{ screen: 'review', list: 'files', file: path }}>
            <span className="grow">
              <FilePath path={path} />
            </span>
          </Link>
        )}
      </Rows>
    </>
  );
}

export function UnreadFiles({ report }: { report: Report }): ReactNode {
  const { unread } = coverageOf(report);
  if (unread.length === 0) return null;
  return (
    <Section title="Not analysed" aside={count(unread.length, 'file')}>
      <Rows items={[...groupBy(unread, ({ reason }) => reason)]}>
        {([reason, files]) => <UnreadGroup reason={reason} files={files} />}
      </Rows>
    </Section>
  );
}
