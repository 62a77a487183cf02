import { Inbox, ListFilter } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AlertDetails } from '@/components/alerts/alert-details';
import { AlertTable } from '@/components/alerts/alert-table';
import { STATUS_LABELS } from '@/components/alerts/statuses';
import { SelectionBar } from '@/components/alerts/triage-buttons';
import { TriageProvider } from '@/components/alerts/triage-provider';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { FilterBar, SelectFilter } from '@/components/ui/filters';
import { plural } from '@/components/ui/format';
import { Kbd } from '@/components/ui/kbd';
import { optionsOf, SEVERITY_OPTIONS } from '@/components/ui/options';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { PeriodFilter } from '@/components/ui/period-filter';
import { EmptyState, Notice } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { alertFilterSchema, listAlertNames, listAlerts } from '@/lib/alerts/list-alerts';
import { neighboursOf } from '@/lib/alerts/neighbours';
import { listAssignees } from '@/lib/alerts/triage';
import { viewAlert } from '@/lib/views/alert';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { proposeExceptionsAction, triageAction } from './actions';

export const metadata: Metadata = { title: 'Alerts' };

const FILTERS = ['status', 'severity', 'rule', 'agent', 'tool', 'assignee'];
const KEYS = {
  J: 'next',
  K: 'previous',
  X: 'select',
  A: 'acknowledge',
  E: 'resolve',
  S: 'snooze',
  I: 'assign',
  F: 'false positive',
};
const STATUS_OPTIONS = Object.entries({ ...STATUS_LABELS, all: 'Any' })
  .filter(([value]) => value !== 'open')
  .map(([value, label]) => ({ value, label }));

export default async function AlertsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const query = await queryOf(props);
  const filter = alertFilterSchema.parse(query);
  const [{ items, total, nextCursor }, rules, agents, tools, assignees, opened] = await Promise.all([
    listAlerts(access, filter),
    listAlertNames(access, 'rule'),
    listAlertNames(access, 'agent'),
    listAlertNames(access, 'tool'),
    listAssignees(access),
    query.alert ? viewAlert(access, query.alert, query.finding) : undefined,
  ]);
  const neighbours = opened ? await neighboursOf(access, filter, opened.alert, items) : {};
  const empty = [...FILTERS, 'period', 'cursor'].some((name) => query[name]) ? (
    <EmptyState icon={ListFilter} title="No alerts match">
      Clear a filter, or choose a longer period.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="No open alerts">
      When a rule fires on a session, its alert appears here without a reload.
    </EmptyState>
  );
  const canTriage = can(access, 'triage');
  const inbox = (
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
        <SelectFilter
          param="assignee"
          label="Assignee"
          options={[{ value: 'nobody', label: 'Nobody' }, ...optionsOf(assignees)]}
        />
      </FilterBar>
      {query.alert && !opened && (
        <div className="px-4 pt-3 sm:px-6">
          <Notice>This project has no alert with the id in the link.</Notice>
        </div>
      )}
      <AlertTable alerts={items} empty={empty} />
      <SelectionBar />
      {total > 0 && (
        <Pager nextCursor={nextCursor}>
          {plural(total, 'alert')}
          {canTriage && (
            <span className="ml-6 inline-flex items-center gap-1.5 text-faint max-xl:hidden">
              {Object.entries(KEYS).map(([key, action]) => (
                <span key={key} className="mr-1.5">
                  <Kbd>{key}</Kbd> {action}
                </span>
              ))}
            </span>
          )}
        </Pager>
      )}
      {opened ? (
        <AlertDetails
          project={project}
          view={opened}
          inList={{ listed: items.map(({ id }) => id), neighbours, total }}
          canTriage={canTriage}
          query={query}
        />
      ) : (
        <AutoRefresh seconds={2} />
      )}
    </>
  );
  if (!canTriage) return inbox;
  return (
    <TriageProvider
      listed={items.map(({ id, status }) => ({ id, status }))}
      opened={opened && { id: opened.alert.id, status: opened.alert.status, ...neighbours }}
      assignees={assignees}
      me={access.actor.name}
      triage={triageAction.bind(null, project)}
      propose={proposeExceptionsAction.bind(null, project)}
    >
      {inbox}
    </TriageProvider>
  );
}
