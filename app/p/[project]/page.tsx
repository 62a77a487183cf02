import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DemoOffer } from '@/components/overview/demo-offer';
import { FirstSteps } from '@/components/overview/first-steps';
import { IngestProblems } from '@/components/overview/ingest-health';
import { Overview } from '@/components/overview/overview';
import { Upload } from '@/components/sessions/upload';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { PageBody, PageHeader } from '@/components/ui/page';
import { PeriodFilter } from '@/components/ui/period-filter';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { ingestStatus } from '@/lib/evidence/status';
import { publicUrl } from '@/lib/public-url';
import { viewOverview } from '@/lib/views/overview';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { parsePeriod } from '@/lib/views/period';
import { readPreferences } from '@/lib/views/preferences';
import { loadDemoAction } from './demo-action';
import { createKeyAction } from './settings/keys/actions';

export const metadata: Metadata = { title: 'Overview' };

const DEFAULT_PERIOD = '7d';

export default async function OverviewPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const status = await ingestStatus(access);
  const period = (await queryOf(props)).period ?? DEFAULT_PERIOD;
  const { zone } = await readPreferences();
  const view = status.spans > 0 ? await viewOverview(access, parsePeriod(period, DEFAULT_PERIOD), zone) : undefined;
  return (
    <>
      <PageHeader title="Overview">
        {view && <PeriodFilter fallback={DEFAULT_PERIOD} />}
        {can(access, 'import') && <Upload />}
      </PageHeader>
      <PageBody narrow={!view}>
        {!view && can(access, 'tune') && <DemoOffer load={loadDemoAction.bind(null, project)} />}
        {view ? (
          <Overview project={project} period={period} view={view} status={status} />
        ) : (
          <FirstSteps
            endpoint={publicUrl()}
            createKey={can(access, 'administer') ? createKeyAction.bind(null, project) : undefined}
            arriving={status.pendingAnalysis > 0}
          >
            <IngestProblems status={status} />
          </FirstSteps>
        )}
      </PageBody>
      <AutoRefresh seconds={view ? 15 : 2} />
    </>
  );
}
