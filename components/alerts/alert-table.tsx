'use client';

import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { AlertRow } from '@/lib/alerts/list-alerts';
import { withQuery } from '@/lib/views/paths';
import { STATUS_LABELS } from './statuses';

function Summary({ alert: { id, title, sentence, severity, status } }: { alert: AlertRow }): ReactNode {
  const query = Object.fromEntries(useSearchParams());
  return (
    <div className="flex flex-col gap-0.5 whitespace-normal py-0.5">
      <div className="flex items-start gap-2">
        <span className="sm:hidden">
          <SeverityBadge severity={severity} />
        </span>
        <RowLink
          href={withQuery('', { ...query, alert: id, finding: null })}
          scroll={false}
          className="font-medium sm:truncate"
        >
          {title}
        </RowLink>
        {status !== 'open' && <Badge>{STATUS_LABELS[status]}</Badge>}
      </div>
      <p className="line-clamp-2 break-words text-muted xl:line-clamp-1">{sentence}</p>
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
    meta: { className: 'w-40 text-muted max-xl:hidden' },
    cell: ({ getValue }) => <Name mono={false}>{getValue()}</Name>,
  }),
  column.accessor('count', {
    header: 'Findings',
    enableSorting: true,
    meta: { className: 'w-24 text-right tabular-nums max-sm:hidden' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('lastSeenAt', {
    header: 'Last seen',
    enableSorting: true,
    meta: { className: 'w-54 text-right text-muted max-sm:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

export function AlertTable({ alerts, empty }: { alerts: AlertRow[]; empty: ReactNode }): ReactNode {
  const selected = useSearchParams().get('alert') ?? undefined;
  return (
    <DataTable
      label="Alerts"
      columns={columns}
      rows={alerts}
      rowId={({ id }) => id}
      defaultSort="lastSeenAt"
      selectedId={selected}
      empty={empty}
    />
  );
}
