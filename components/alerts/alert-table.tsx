'use client';

import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount, plural } from '@/components/ui/format';
import { Checkbox } from '@/components/ui/input';
import { Sparkline } from '@/components/ui/sparkline';
import { Time } from '@/components/ui/time';
import { useShortcut } from '@/components/ui/use-shortcut';
import { Name } from '@/components/ui/visible-text';
import type { AlertRow } from '@/lib/alerts/list-alerts';
import { withQuery } from '@/lib/views/paths';
import { focusedRow, moveFocus } from './row-focus';
import { STATUS_LABELS } from './statuses';
import { useTriage } from './triage-context';

function Choose({ ids, label }: { ids: string[]; label: string }): ReactNode {
  const triage = useTriage();
  return (
    // The label fills its cell, which makes a target that a thumb can hit.
    // biome-ignore lint/a11y/noLabelWithoutControl: Checkbox is an input.
    <label className="absolute inset-0 z-1 flex items-center pl-4 sm:pl-6">
      <Checkbox
        aria-label={label}
        checked={ids.every((id) => triage?.selected.some((alert) => alert.id === id))}
        onChange={({ target }) => triage?.select(ids, target.checked)}
      />
    </label>
  );
}

function Summary({ alert }: { alert: AlertRow }): ReactNode {
  const { id, title, sentence, severity, status, assignee } = alert;
  const query = Object.fromEntries(useSearchParams());
  return (
    <div className="flex flex-col gap-0.5 whitespace-normal py-0.5">
      <div className="flex items-start gap-2">
        <RowLink
          href={withQuery('', { ...query, alert: id, finding: null })}
          scroll={false}
          data-alert={id}
          className="font-medium sm:truncate"
        >
          {title}
        </RowLink>
        {status !== 'open' && <Badge>{STATUS_LABELS[status]}</Badge>}
        {assignee && (
          <Badge tone="accent" title={`Assigned to ${assignee}`}>
            {assignee.split('@')[0]?.slice(0, 16)}
          </Badge>
        )}
      </div>
      <p className="line-clamp-2 break-words text-muted">{sentence}</p>
      <p className="flex items-center gap-x-3 whitespace-nowrap text-faint text-xs max-sm:mt-1 xl:hidden">
        <span className="flex sm:hidden">
          <SeverityBadge severity={severity} />
        </span>
        <span className="truncate">
          <Name mono={false}>{alert.agent}</Name>
        </span>
        <span className="ml-auto sm:hidden">
          {alert.count > 1 && `${formatCount(alert.count)}× · `}
          <Time value={alert.lastSeenAt} />
        </span>
      </p>
    </div>
  );
}

const column = columnsFor<AlertRow>();
const columns = [
  column.accessor('severity', {
    header: 'Severity',
    enableSorting: true,
    meta: { className: 'w-28 max-sm:hidden' },
    cell: ({ getValue }) => <SeverityBadge severity={getValue()} />,
  }),
  column.accessor('title', { header: 'Alert', cell: ({ row }) => <Summary alert={row.original} /> }),
  column.accessor('agent', {
    header: 'Agent',
    meta: { className: 'w-36 text-muted max-xl:hidden' },
    cell: ({ getValue }) => <Name mono={false}>{getValue()}</Name>,
  }),
  column.accessor('trend', {
    header: 'Last 7 days',
    meta: { className: 'w-41 max-lg:hidden' },
    cell: ({ getValue, row }) => (
      <Sparkline
        values={getValue()}
        tone={row.original.severity}
        label={`${plural(
          getValue().reduce((sum, count) => sum + count),
          'finding',
        )} in the last 7 days`}
      />
    ),
  }),
  column.accessor('count', {
    header: 'Findings',
    enableSorting: true,
    meta: { className: 'w-20 text-right tabular-nums max-sm:hidden' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('lastSeenAt', {
    header: 'Last seen',
    enableSorting: true,
    meta: { className: 'w-40 text-right text-muted max-sm:hidden [&_time]:whitespace-normal' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

const columnsWithChoice = [
  column.display({
    id: 'choose',
    meta: { className: 'relative w-10 sm:w-11' },
    header: ({ table }) => <Choose ids={table.getRowModel().rows.map(({ id }) => id)} label="Select all" />,
    cell: ({ row }) => <Choose ids={[row.id]} label={`Select: ${row.original.title}`} />,
  }),
  ...columns,
];

export function AlertTable({ alerts, empty }: { alerts: AlertRow[]; empty: ReactNode }): ReactNode {
  const selected = useSearchParams().get('alert') ?? undefined;
  const triage = useTriage();
  const hasKeys = !selected && !triage?.isAsking;
  function toggle(): void {
    const id = focusedRow();
    if (id) triage?.select([id], !triage.selected.some((alert) => alert.id === id));
  }
  useShortcut('j', hasKeys ? () => moveFocus(1) : undefined);
  useShortcut('k', hasKeys ? () => moveFocus(-1) : undefined);
  useShortcut('x', hasKeys ? toggle : undefined);
  return (
    <DataTable
      label="Alerts"
      columns={triage ? columnsWithChoice : columns}
      rows={alerts}
      rowId={({ id }) => id}
      defaultSort="lastSeenAt"
      selectedId={selected}
      empty={empty}
    />
  );
}
