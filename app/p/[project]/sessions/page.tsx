import { ListFilter, MessagesSquare } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { IdFilter } from '@/components/sessions/id-filter';
import { SessionTable } from '@/components/sessions/session-table';
import { Upload } from '@/components/sessions/upload';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { ButtonLink } from '@/components/ui/button';
import { FilterBar, SelectFilter } from '@/components/ui/filters';
import { plural } from '@/components/ui/format';
import { optionsOf, SEVERITY_OPTIONS } from '@/components/ui/options';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { listSessionAgents, listSessions, sessionFilterSchema } from '@/lib/sessions/list-sessions';
import { type PageProps, projectPath, queryOf } from '@/lib/views/paths';
import { digestIdAction } from './actions';

export const metadata: Metadata = { title: 'Sessions' };

const FILTERS = ['id', 'agent', 'severity', 'show'];
const SHOW_OPTIONS = [
  { value: 'findings', label: 'With findings' },
  { value: 'failures', label: 'With failed calls' },
  { value: 'gaps', label: 'With incomplete evidence' },
];

export default async function SessionsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-content');
  const query = await queryOf(props);
  const [{ items, total, nextCursor }, agents] = await Promise.all([
    listSessions(access, sessionFilterSchema.parse(query)),
    listSessionAgents(access),
  ]);
  const empty = [...FILTERS, 'period', 'cursor'].some((name) => query[name]) ? (
    <EmptyState icon={ListFilter} title="No sessions match">
      Clear a filter, or choose a longer period. An id must match in full.
    </EmptyState>
  ) : (
    <EmptyState
      icon={MessagesSquare}
      title="No sessions yet"
      action={<ButtonLink href={projectPath(project)}>Connect an agent</ButtonLink>}
    >
      Each conversation that your agents send, or that you upload, appears here.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Sessions">
        <PeriodFilter />
        {can(access, 'import') && <Upload />}
      </PageHeader>
      <FilterBar params={FILTERS}>
        <IdFilter digest={digestIdAction.bind(null, project)} />
        <SelectFilter param="show" label="Show" anyLabel="All" options={SHOW_OPTIONS} />
        <SelectFilter param="severity" label="Severity" options={SEVERITY_OPTIONS} />
        <SelectFilter param="agent" label="Agent" options={optionsOf(agents)} />
      </FilterBar>
      <SessionTable sessions={items} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'session')}</Pager>}
      <AutoRefresh seconds={total < 1000 ? 3 : 15} />
    </>
  );
}
