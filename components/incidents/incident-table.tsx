'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { SeverityBadge } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { IncidentRow } from '@/lib/incidents/list-incidents';
import { CAUSES, incidentName, incidentPath } from '@/lib/incidents/names';
import { Status } from './status';

function Title({ incident: { id, title, agent, cause } }: { incident: IncidentRow }): ReactNode {
  const { project } = useProject();
  return (
    <>
      <RowLink href={incidentPath(project, id)} className="block truncate font-medium">
        <RecordedText text={title} className="whitespace-nowrap" />
      </RowLink>
      <div className="truncate text-faint text-xs">
        <Name mono={false}>{agent}</Name> · {cause ? CAUSES[cause] : 'Root cause not confirmed'}
      </div>
    </>
  );
}

const column = columnsFor<IncidentRow>();
const COLUMNS = [
  column.accessor('number', {
    header: 'Number',
    enableSorting: true,
    meta: { className: 'w-26' },
    cell: ({ getValue }) => <span className="text-muted tabular-nums">{incidentName(getValue())}</span>,
  }),
  column.display({ id: 'title', header: 'Incident', cell: ({ row }) => <Title incident={row.original} /> }),
  column.accessor('severity', {
    header: 'Severity',
    enableSorting: true,
    meta: { className: 'w-26' },
    cell: ({ getValue }) => <SeverityBadge severity={getValue()} />,
  }),
  column.accessor('status', {
    header: 'Status',
    meta: { className: 'w-32 max-sm:hidden' },
    cell: ({ getValue }) => <Status status={getValue()} />,
  }),
  column.accessor('owner', {
    header: 'Owner',
    meta: { className: 'w-36 max-lg:hidden' },
    cell: ({ getValue }) => getValue()?.name ?? <span className="text-faint">Nobody</span>,
  }),
  column.accessor('updatedAt', {
    header: 'Updated',
    enableSorting: true,
    meta: { className: 'w-40 text-muted max-lg:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

export function IncidentTable({ incidents, empty }: { incidents: IncidentRow[]; empty: ReactNode }): ReactNode {
  return (
    <DataTable
      label="Incidents"
      columns={COLUMNS}
      rows={incidents}
      rowId={({ id }) => id}
      defaultSort="number"
      empty={empty}
    />
  );
}
