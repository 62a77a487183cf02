'use client';

import { ScrollText } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge } from '@/components/ui/badge';
import { columnsFor, DataTable } from '@/components/ui/data-table';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { LogEntry } from '@/lib/access/read-log';
import { incidentPath } from '@/lib/incidents/names';
import { sessionPath } from '@/lib/views/paths';

function Subject({ entry: { action, subject, detail } }: { entry: LogEntry }): ReactNode {
  const { project } = useProject();
  const isSession = action === 'session.view' || action === 'session.reveal';
  return (
    <div className="whitespace-normal">
      {isSession || action.startsWith('incident.') ? (
        <Link
          href={isSession ? sessionPath(project, subject) : incidentPath(project, subject)}
          prefetch={false}
          className="font-mono text-accent text-xs hover:underline"
        >
          {subject.slice(0, isSession ? 12 : 8)}
        </Link>
      ) : (
        <div className="line-clamp-2" title={subject}>
          <Name mono={false}>{subject}</Name>
        </div>
      )}
      {detail && <RecordedText text={detail} title={detail} className="line-clamp-3 text-muted" />}
    </div>
  );
}

const column = columnsFor<LogEntry>();
const columns = [
  column.accessor('time', {
    header: 'Time',
    meta: { className: 'w-38 text-muted' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
  column.accessor('actor', {
    header: 'Who',
    meta: { className: 'w-1/4' },
    cell: ({ row: { original: entry } }) => (
      <span title={entry.actor}>
        {entry.actorKind !== 'user' && <span className="text-faint">{entry.actorKind} </span>}
        {entry.actor}
      </span>
    ),
  }),
  column.accessor('action', {
    header: 'Action',
    meta: { className: 'w-48' },
    cell: ({ getValue }) => (
      <Badge title={getValue()} tone={/reveal|fail|recover/.test(getValue()) ? 'warn' : 'muted'}>
        {getValue()}
      </Badge>
    ),
  }),
  column.display({ id: 'subject', header: 'Subject', cell: ({ row }) => <Subject entry={row.original} /> }),
];

export function LogTable({ entries }: { entries: LogEntry[] }): ReactNode {
  const empty = (
    <EmptyState icon={ScrollText} title="No entries match">
      Clear a filter, or choose a longer period.
    </EmptyState>
  );
  return <DataTable inCard label="Entries" columns={columns} rows={entries} rowId={({ id }) => id} empty={empty} />;
}
