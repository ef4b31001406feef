import { type ReactNode, useMemo } from 'react';
import type { Report } from '#core/model/run.ts';
import { WithReport } from '../run/WithReport.tsx';
import { useRoute } from '../state/navigation.ts';
import { DetailPane } from './detail/DetailPane.tsx';
import { TriageDialog } from './detail/TriageDialog.tsx';
import { FilePane } from './file/FilePane.tsx';
import { listingOf, nextToDecide } from './listing.ts';
import { selectionOf } from './selection.ts';
import { Sidebar } from './sidebar/Sidebar.tsx';
import { TriageContext, useTriageOf } from './triage.ts';
import './review.css';

function Review({ report }: { report: Report }): ReactNode {
  const route = useRoute();
  const listing = useMemo(() => listingOf(report, route.filter, route.held), [report, route.filter, route.held]);
  const selection = selectionOf(report, listing, route);
  const triage = useTriageOf(report, (decided) => nextToDecide(listing.findings, decided));
  return (
    <TriageContext value={triage}>
      <div className="review">
        <Sidebar report={report} listing={listing} selection={selection} />
        {selection.path !== null && <FilePane report={report} path={selection.path} selection={selection} />}
        {selection.finding && <DetailPane report={report} finding={selection.finding} step={selection.step} />}
      </div>
      <TriageDialog />
    </TriageContext>
  );
}

export function ReviewScreen(): ReactNode {
  return <WithReport>{(report) => <Review key={report.run.id} report={report} />}</WithReport>;
}
