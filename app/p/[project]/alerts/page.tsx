import { Inbox, ListFilter } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AlertDetails } from '@/components/alerts/alert-details';
import { AlertTable } from '@/components/alerts/alert-table';
import { STATUS_LABELS } from '@/components/alerts/statuses';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { FilterBar, SelectFilter } from '@/components/ui/filters';
import { plural } from '@/components/ui/format';
import { optionsOf, SEVERITY_OPTIONS } from '@/components/ui/options';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState, Notice } from '@/components/ui/states';
import { requireAccess } from '@/lib/access/page-access';
import { alertFilterSchema, listAlertNames, listAlerts } from '@/lib/alerts/list-alerts';
import { viewAlert } from '@/lib/views/alert';
import { type PageProps, queryOf } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Alerts' };

const FILTERS = ['status', 'severity', 'rule', 'agent', 'tool'];
const STATUS_OPTIONS = Object.entries({ ...STATUS_LABELS, all: 'Any' })
  .filter(([value]) => value !== 'open')
  .map(([value, label]) => ({ value, label }));

export default async function AlertsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const query = await queryOf(props);
  const [{ items, total, nextCursor }, rules, agents, tools, opened] = await Promise.all([
    listAlerts(access, alertFilterSchema.parse(query)),
    listAlertNames(access, 'rule'),
    listAlertNames(access, 'agent'),
    listAlertNames(access, 'tool'),
    query.alert ? viewAlert(access, query.alert, query.finding) : undefined,
  ]);
  const empty = [...FILTERS, 'period', 'cursor'].some((name) => query[name]) ? (
    <EmptyState icon={ListFilter} title="No alerts match">
      Clear a filter, or choose a longer period.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="No open alerts">
      When a rule fires on a session, its alert appears here without a reload.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Alerts">
        <PeriodFilter />
      </PageHeader>
      <FilterBar params={FILTERS}>
        <SelectFilter param="status" label="Status" anyLabel="Open" options={STATUS_OPTIONS} />
        <SelectFilter param="severity" label="Severity" options={SEVERITY_OPTIONS} />
        <SelectFilter param="rule" label="Rule" options={optionsOf(rules)} />
        <SelectFilter param="agent" label="Agent" options={optionsOf(agents)} />
        <SelectFilter param="tool" label="Tool" options={optionsOf(tools)} />
      </FilterBar>
      {query.alert && !opened && (
        <div className="px-4 pt-3 sm:px-6">
          <Notice>This project has no alert with the id in the link.</Notice>
        </div>
      )}
      <AlertTable alerts={items} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'alert')}</Pager>}
      {opened ? (
        <AlertDetails project={project} view={opened} ids={items.map(({ id }) => id)} query={query} />
      ) : (
        <AutoRefresh seconds={3} />
      )}
    </>
  );
}
