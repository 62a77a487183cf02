'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactNode, useEffect, useRef } from 'react';
import { Badge } from '@/components/ui/badge';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { plural } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { useHydrated } from '@/components/ui/use-hydrated';
import { Name } from '@/components/ui/visible-text';
import type { CallLine } from '@/lib/context/call-line';
import { sinkLabel } from '@/lib/context/types';
import { LevelBadge } from './level';
import { useTrail } from './trail';
import { isNew, SEGMENTS, shortKey } from './wording';

const SIGNS = { entered: '+', withheld: '−', left: '−', level: '~', source: '~' };

function CallLink({ call }: { call: CallLine }): ReactNode {
  const cursor = useSearchParams().get('cursor') ?? undefined;
  return (
    <>
      <RowLink scroll={false} href={useTrail().narrow('calls', { cursor, call: call.id })} className="font-medium">
        <Time value={call.time} format="full" />
      </RowLink>
      <div className="truncate text-faint text-xs">
        <Name mono={false}>{[call.agent, call.subAgent, call.model].filter(Boolean).join(' · ')}</Name>
      </div>
    </>
  );
}

function Fields({ call: { inPrompt, withheld } }: { call: CallLine }): ReactNode {
  if (inPrompt + withheld === 0) return <span className="text-faint">None</span>;
  return (
    <>
      {inPrompt} in prompt
      {withheld > 0 && <span className="ml-2 text-faint text-xs">{withheld} withheld</span>}
    </>
  );
}

function News({ call: { changes, inputs } }: { call: CallLine }): ReactNode {
  const read = inputs
    .filter(isNew)
    .map(({ segment, source }) => [SEGMENTS[segment], source].filter(Boolean).join(': '));
  return (
    <>
      {changes.slice(0, 2).map(({ field, change }) => (
        <Badge key={field} tone={change === 'entered' ? 'accent' : 'muted'} className="mr-1.5">
          {SIGNS[change]} <Name>{field}</Name>
        </Badge>
      ))}
      {changes.length > 2 && <span className="mr-2 text-faint text-xs">{plural(changes.length - 2, 'other')}</span>}
      <span className="text-muted">
        <Name mono={false}>{read.join(', ')}</Name>
      </span>
    </>
  );
}

const column = columnsFor<CallLine>();
const columns = [
  column.accessor('time', {
    header: 'Model call',
    meta: { className: 'w-60' },
    cell: ({ row }) => <CallLink call={row.original} />,
  }),
  column.accessor('sessionKey', {
    header: 'Session',
    meta: { className: 'w-32 max-lg:hidden' },
    cell: ({ row, getValue }) => (
      <>
        <Name>{shortKey(getValue())}</Name> <span className="text-faint text-xs">#{row.original.number}</span>
      </>
    ),
  }),
  column.accessor('userKey', {
    header: 'User',
    meta: { className: 'w-24 max-sm:hidden' },
    cell: ({ getValue }) =>
      getValue() ? <Name>{shortKey(getValue<string>())}</Name> : <span className="text-faint">None</span>,
  }),
  column.accessor('inPrompt', {
    header: 'Fields',
    meta: { className: 'xl:w-44' },
    cell: ({ row }) => <Fields call={row.original} />,
  }),
  column.accessor('highest', {
    header: 'Highest level',
    meta: { className: 'w-30 max-sm:hidden' },
    cell: ({ row, getValue }) => row.original.inPrompt > 0 && <LevelBadge level={getValue()} />,
  }),
  column.accessor('changes', {
    header: 'New in this call',
    meta: { className: 'max-xl:hidden' },
    cell: ({ row }) => <News call={row.original} />,
  }),
  column.accessor('reached', {
    header: 'Fields reached',
    meta: { className: 'w-40 max-xl:hidden' },
    cell: ({ getValue }) => <Name mono={false}>{getValue().map(sinkLabel).join(', ')}</Name>,
  }),
];

export function CallTable(props: { calls: CallLine[]; selectedId?: string; empty: ReactNode }): ReactNode {
  const { calls, ...table } = props;
  // The link that led here has gone, and the keyboard would start again at the sidebar.
  const cameByLink = useRef(useHydrated());
  useEffect(() => {
    if (!cameByLink.current || document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>('[data-row-link]')?.focus();
  }, []);
  return <DataTable label="Model calls" columns={columns} rows={calls} rowId={({ id }) => id} {...table} />;
}
