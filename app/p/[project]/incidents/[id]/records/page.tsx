import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FrozenFindings, FrozenTools } from '@/components/incidents/frozen';
import { Links } from '@/components/incidents/links';
import { Card } from '@/components/ui/card';
import { PageBody } from '@/components/ui/page';
import { IncidentFrame, type IncidentProps, loadPage } from '../frame';

export const metadata: Metadata = { title: 'Records' };

export default async function RecordsPage(props: IncidentProps): Promise<ReactNode> {
  const loaded = await loadPage(props);
  const { alerts, sessions, replayed, frozen } = loaded.view;
  return (
    <IncidentFrame loaded={loaded} page="/records">
      <PageBody>
        <Links {...{ alerts, sessions, replayed }} />
        <Card
          title="Findings, as they were"
          description="Copied when the session was linked. Later tuning leaves them alone."
        >
          <FrozenFindings findings={frozen.findings} />
        </Card>
        <Card title="Tools, as they were" description="Each one's policy and definitions at that time.">
          <FrozenTools tools={frozen.tools} />
        </Card>
      </PageBody>
    </IncidentFrame>
  );
}
