import { ListFilter, Siren } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { IncidentTable } from '@/components/incidents/incident-table';
import { STATUS_OPTIONS } from '@/components/incidents/status';
import { ButtonLink } from '@/components/ui/button';
import { FilterBar, SelectFilter } from '@/components/ui/filters';
import { plural } from '@/components/ui/format';
import { optionsOf, SEVERITY_OPTIONS } from '@/components/ui/options';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { EmptyState } from '@/components/ui/states';
import { requireAccess } from '@/lib/access/page-access';
import { incidentFilterSchema, listIncidentAgents, listIncidents } from '@/lib/incidents/list-incidents';
import { listOwners } from '@/lib/incidents/owners';
import { type PageProps, projectPath, queryOf } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Incidents' };

const FILTERS = ['status', 'severity', 'agent', 'owner', 'alertId'];

export default async function IncidentsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-content');
  const query = await queryOf(props);
  const [{ items, total, nextCursor }, agents, owners] = await Promise.all([
    listIncidents(access, incidentFilterSchema.parse(query)),
    listIncidentAgents(access),
    listOwners(access),
  ]);
  const empty = [...FILTERS, 'cursor'].some((name) => query[name]) ? (
    <EmptyState icon={ListFilter} title="No incidents match">
      Clear a filter to see more.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Siren}
      title="No incidents yet"
      action={<ButtonLink href={`${projectPath(project)}/alerts`}>Go to the alerts</ButtonLink>}
    >
      Open one from an alert, a session, a selected fragment or a search hit. Headwater replays it and suggests a root
      cause.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Incidents" />
      <FilterBar params={FILTERS}>
        <SelectFilter param="status" label="Status" options={STATUS_OPTIONS} />
        <SelectFilter param="severity" label="Severity" options={SEVERITY_OPTIONS} />
        <SelectFilter param="agent" label="Agent" options={optionsOf(agents)} />
        <SelectFilter
          param="owner"
          label="Owner"
          options={owners.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </FilterBar>
      <IncidentTable incidents={items} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'incident')}</Pager>}
    </>
  );
}
