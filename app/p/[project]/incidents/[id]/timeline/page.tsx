import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CommentForm } from '@/components/incidents/comment-form';
import { FixList } from '@/components/incidents/fix-list';
import { Timeline } from '@/components/incidents/timeline';
import { Card } from '@/components/ui/card';
import { PageBody } from '@/components/ui/page';
import { IncidentFrame, type IncidentProps, loadPage } from '../frame';

export const metadata: Metadata = { title: 'Fixes and timeline' };

export default async function TimelinePage(props: IncidentProps): Promise<ReactNode> {
  const loaded = await loadPage(props);
  return (
    <IncidentFrame loaded={loaded} page="/timeline">
      <PageBody>
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <Card title="Fix items">
            <FixList fixes={loaded.view.fixes} />
          </Card>
          <Card title="Timeline" description="Entries cannot be changed or removed.">
            <Timeline entries={loaded.view.timeline} />
            <CommentForm />
          </Card>
        </div>
      </PageBody>
    </IncidentFrame>
  );
}
