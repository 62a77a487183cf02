import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PrintButton } from '@/components/incidents/print-button';
import { Report } from '@/components/incidents/report';
import { PageBody, PageHeader } from '@/components/ui/page';
import { incidentName, incidentPath } from '@/lib/incidents/names';
import { reportOf } from '@/lib/incidents/report/export';
import { queryOf } from '@/lib/views/paths';
import { type IncidentProps, requireIncident } from '../frame';

export const metadata: Metadata = { title: 'Incident report' };

export default async function PrintPage(props: IncidentProps): Promise<ReactNode> {
  const [incident, { session }] = await Promise.all([requireIncident(props, 'read-content'), queryOf(props)]);
  const view = await reportOf(incident, 'print', session);
  const href = incidentPath(incident.access.project.slug, view.id, '', session);
  return (
    <>
      <div className="print:hidden">
        <PageHeader parent={{ label: incidentName(view.number), href }} title="Report">
          <PrintButton />
        </PageHeader>
      </div>
      <PageBody narrow>
        <Report incident={view} />
      </PageBody>
    </>
  );
}
