'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge, SeverityIcon } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { SessionRow } from '@/lib/sessions/list-sessions';
import { sessionPath } from '@/lib/views/paths';

function Opening({ session: { key, id, opening, userId, isExpired } }: { session: SessionRow }): ReactNode {
  const { project } = useProject();
  return (
    <>
      <RowLink href={sessionPath(project, key)} className="block truncate font-medium">
        {opening && !isExpired ? (
          <RecordedText text={opening} className="whitespace-nowrap" />
        ) : (
          <span className="text-muted">{isExpired ? 'Content expired' : 'No user message'}</span>
        )}
      </RowLink>
      <div className="truncate font-mono text-faint text-xs">
        <RecordedText text={id} className="whitespace-nowrap" />
        {userId && (
          <>
            {' · '}
            <RecordedText text={userId} className="whitespace-nowrap" />
          </>
        )}
      </div>
    </>
  );
}

function Findings({ session: { severity, findingCount, hasGaps } }: { session: SessionRow }): ReactNode {
  return (
    <span className="flex flex-wrap items-center gap-1">
      {severity && (
        <Badge tone={severity} title={`The gravest is ${severity}`}>
          <SeverityIcon severity={severity} />
          {formatCount(findingCount)}
          <span className="sr-only">, the gravest {severity}</span>
        </Badge>
      )}
      {hasGaps && <Badge tone="warn">Incomplete</Badge>}
      {!severity && !hasGaps && <span className="text-faint">–</span>}
    </span>
  );
}

const NUMBER = 'text-right text-muted tabular-nums max-md:hidden';
const column = columnsFor<SessionRow>();
const columns = [
  column.accessor('opening', { header: 'Session', cell: ({ row }) => <Opening session={row.original} /> }),
  column.accessor('agent', {
    header: 'Agent',
    meta: { className: 'w-40 text-muted max-xl:hidden' },
    cell: ({ getValue }) => <Name mono={false}>{getValue()}</Name>,
  }),
  column.accessor('findingCount', {
    header: 'Findings',
    enableSorting: true,
    meta: { className: 'w-28 xl:w-38' },
    cell: ({ row }) => <Findings session={row.original} />,
  }),
  column.accessor('turnCount', {
    header: 'Turns',
    enableSorting: true,
    meta: { className: `w-18 ${NUMBER}` },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('callCount', {
    header: 'Tool calls',
    enableSorting: true,
    meta: { className: `w-28 ${NUMBER}` },
    cell: ({ row: { original: session } }) => (
      <>
        {session.failureCount > 0 && (
          <span className="mr-2 text-bad text-xs">{formatCount(session.failureCount)} failed</span>
        )}
        {formatCount(session.callCount)}
      </>
    ),
  }),
  column.accessor('endedAt', {
    header: 'Last active',
    enableSorting: true,
    meta: { className: 'w-54 text-right text-muted max-sm:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

export function SessionTable({ sessions, empty }: { sessions: SessionRow[]; empty: ReactNode }): ReactNode {
  return (
    <DataTable
      label="Sessions"
      columns={columns}
      rows={sessions}
      rowId={({ key }) => key}
      defaultSort="endedAt"
      empty={empty}
    />
  );
}
