'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { capitalise, formatCount, plural } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { ToolRow } from '@/lib/tools/list-tools';
import { toolPath } from '@/lib/tools/paths';
import { StandingBadge, VerdictBadge } from './badges';

type Row = ToolRow & { isEnforced: boolean };

function ToolLink({ row }: { row: Row }): ReactNode {
  const { project } = useProject();
  return (
    <>
      <RowLink href={toolPath(project, row)} className="block truncate font-medium">
        <Name>{row.tool}</Name>
      </RowLink>
      <div className="truncate text-faint text-xs">
        <Name mono={false}>{row.agent}</Name>
      </div>
    </>
  );
}

function Definition({ row: { standing, verdict, changes } }: { row: Row }): ReactNode {
  if (!standing) return <span className="text-faint">Not sent</span>;
  return (
    <span className="flex flex-wrap gap-1">
      <StandingBadge standing={standing} />
      <VerdictBadge verdict={verdict} />
      {changes > Number(standing === 'changed') && <Badge tone="warn">{plural(changes, 'change')}</Badge>}
    </span>
  );
}

function Policy({ row: { policy, isEnforced } }: { row: Row }): ReactNode {
  if (!policy) return <span className="text-faint">None</span>;
  if (policy.suspended) return <Badge tone="bad">{isEnforced ? 'Suspended' : 'Suspended, not enforced'}</Badge>;
  if (!policy.signature) return <span className="text-muted">No signature</span>;
  const { action, object, risk } = policy.signature;
  return (
    <>
      {capitalise(action)} <Name mono={false}>{object}</Name>
      <span className="ml-2 text-faint text-xs">{risk} risk</span>
    </>
  );
}

const column = columnsFor<Row>();
const columns = [
  column.accessor('tool', {
    header: 'Tool',
    enableSorting: true,
    sortDescFirst: false,
    cell: ({ row }) => <ToolLink row={row.original} />,
  }),
  column.accessor('standing', {
    id: 'attention',
    header: 'Definition',
    enableSorting: true,
    meta: { className: 'w-36 sm:w-52' },
    cell: ({ row }) => <Definition row={row.original} />,
  }),
  column.accessor('policy', {
    header: 'Policy',
    meta: { className: 'w-60 max-lg:hidden' },
    cell: ({ row }) => <Policy row={row.original} />,
  }),
  column.accessor(({ policy }) => policy?.trust ?? 'unknown', {
    id: 'trust',
    header: 'Trust',
    meta: { className: 'w-24 max-xl:hidden' },
    cell: ({ getValue }) => (
      <span className={getValue() === 'unknown' ? 'text-faint' : ''}>{capitalise(getValue())}</span>
    ),
  }),
  column.accessor('versions', {
    header: 'Versions',
    enableSorting: true,
    meta: { className: 'w-24 text-right text-muted tabular-nums max-md:hidden' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('lastSeenAt', {
    header: 'Last seen',
    enableSorting: true,
    meta: { className: 'w-54 text-right text-muted max-sm:hidden' },
    cell: ({
      row: {
        original: { lastSeenAt },
      },
    }) => (lastSeenAt ? <Time value={lastSeenAt} /> : <span className="text-faint">Never</span>),
  }),
];

export function ToolTable({ tools, empty }: { tools: Row[]; empty: ReactNode }): ReactNode {
  const rowId = ({ agent, tool }: Row): string => `${agent}\n${tool}`;
  return <DataTable label="Tools" columns={columns} rows={tools} rowId={rowId} defaultSort="attention" empty={empty} />;
}
