import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EraseDialog } from '@/components/retention/erase-dialog';
import { ErasureTable } from '@/components/retention/erasure-table';
import { PeriodsForm } from '@/components/retention/periods-form';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Card, Stat } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format';
import { requireAccess } from '@/lib/access/page-access';
import { listErasures } from '@/lib/retention/erase';
import { viewRetention } from '@/lib/retention/settings';
import type { PageProps } from '@/lib/views/paths';
import { eraseAction, previewErasureAction, savePeriodsAction } from './actions';

export const metadata: Metadata = { title: 'Retention' };

export default async function RetentionPage({ params }: PageProps): Promise<ReactNode> {
  const { project } = await params;
  const access = await requireAccess(project, 'administer');
  const [{ sessions, ...periods }, erasures] = await Promise.all([viewRetention(access), listErasures(access)]);
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-3">
        <Stat label="Sessions with content" value={formatCount(sessions.withContent)} detail="Can be read in full" />
        <Stat label="Held by incidents" value={formatCount(sessions.held)} detail="Do not expire" />
        <Stat label="Expired" value={formatCount(sessions.expired)} detail="Only their records are left" />
      </div>
      <Card title="Retention" description="A session expires whole, counted from the arrival of its last span.">
        <PeriodsForm periods={periods} save={savePeriodsAction.bind(null, project)} />
      </Card>
      <Card
        flush
        title="Erasure"
        description="Deletes a user's sessions, or one session, even if an incident holds them."
        action={
          <EraseDialog preview={previewErasureAction.bind(null, project)} erase={eraseAction.bind(null, project)} />
        }
      >
        <ErasureTable erasures={erasures} />
      </Card>
      <AutoRefresh seconds={erasures.every(({ done }) => done) ? 10 : 1} />
    </>
  );
}
