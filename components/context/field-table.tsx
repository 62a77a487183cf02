'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount, plural } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { ContextFilter } from '@/lib/context/filter';
import type { FieldSummary } from '@/lib/context/summarise-fields';
import { sinkLabel } from '@/lib/context/types';
import { Inferred, LevelBadge } from './level';
import { LevelMenu } from './level-menu';
import { useTrail } from './trail';

/** Leads to every agent's calls, so that the answer is whole unless the reader narrows it. */
function FieldLink({ field }: { field: FieldSummary }): ReactNode {
  const state = field.inPrompt > 0 ? 'in-prompt' : 'withheld';
  return (
    <>
      <div className="truncate">
        <RowLink href={useTrail().narrow('calls', { field: field.name, state })} className="font-medium">
          <Name>{field.name}</Name>
        </RowLink>
        {field.inferred && <Inferred />}
      </div>
      <div className="truncate text-faint text-xs">
        <Name mono={false}>{`${field.agent} · ${field.segments.join(', ')}`}</Name>
      </div>
    </>
  );
}

function Level({ field }: { field: FieldSummary }): ReactNode {
  return useTrail().canTune ? <LevelMenu field={field} /> : <LevelBadge level={field.level} />;
}

interface CountProps {
  field: FieldSummary;
  count: number;
  what: string;
  filter: ContextFilter;
}

function Count({ field: { agent, name }, count, what, filter }: CountProps): ReactNode {
  const { narrow } = useTrail();
  if (count === 0) return <span className="text-faint">0</span>;
  return (
    <Link
      prefetch={false}
      href={narrow('calls', { agent, field: name, ...filter })}
      aria-label={`${plural(count, 'call')} ${what}: ${name}`}
      className="relative z-1 text-accent hover:underline"
    >
      {formatCount(count)}
    </Link>
  );
}

/** A period that ends in the past has no last seven days to link to. */
function LastWeek({ field }: { field: FieldSummary }): ReactNode {
  const { period } = useTrail().filter;
  if (period?.includes('-')) return <span className="text-faint">–</span>;
  const filter: ContextFilter = { state: 'in-prompt', period: period?.endsWith('h') ? period : '7d' };
  return <Count field={field} count={field.inPromptLastWeek} what="in the last 7 days" filter={filter} />;
}

function Reached({ reached }: Pick<FieldSummary, 'reached'>): ReactNode {
  const names = Object.keys(reached).sort().map(sinkLabel).join(', ');
  return names ? <Name mono={false}>{names}</Name> : <span className="text-faint">None seen</span>;
}

const NUMBER = 'w-24 text-right tabular-nums';
const column = columnsFor<FieldSummary>();
const columns = [
  column.accessor('name', {
    header: 'Field',
    enableSorting: true,
    sortDescFirst: false,
    cell: ({ row }) => <FieldLink field={row.original} />,
  }),
  column.accessor('level', {
    header: 'Level',
    enableSorting: true,
    meta: { className: 'w-34' },
    cell: ({ row }) => <Level field={row.original} />,
  }),
  column.accessor('sources', {
    header: 'Source',
    meta: { className: 'w-32 text-muted max-xl:hidden' },
    cell: ({ getValue }) => <Name mono={false}>{getValue().join(', ')}</Name>,
  }),
  column.accessor('inPrompt', {
    header: 'In prompt',
    enableSorting: true,
    meta: { className: NUMBER },
    cell: ({ row, getValue }) => (
      <Count field={row.original} count={getValue()} what="with it in the prompt" filter={{ state: 'in-prompt' }} />
    ),
  }),
  column.accessor('inPromptLastWeek', {
    header: 'Last 7 days',
    meta: { className: `${NUMBER} max-sm:hidden` },
    cell: ({ row }) => <LastWeek field={row.original} />,
  }),
  column.accessor('withheld', {
    header: 'Withheld',
    meta: { className: `${NUMBER} max-lg:hidden` },
    cell: ({ row, getValue }) => (
      <Count field={row.original} count={getValue()} what="without it" filter={{ state: 'withheld' }} />
    ),
  }),
  column.accessor('reached', {
    header: 'Reached',
    meta: { className: 'w-44 pl-8! max-lg:hidden' },
    cell: ({ getValue }) => <Reached reached={getValue()} />,
  }),
  column.accessor('lastSeenAt', {
    header: 'Last seen',
    enableSorting: true,
    meta: { className: 'w-48 text-right text-muted max-[90rem]:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

export function FieldTable({ fields, empty }: { fields: FieldSummary[]; empty: ReactNode }): ReactNode {
  const rowId = ({ agent, name }: FieldSummary): string => `${agent}\n${name}`;
  return <DataTable label="Fields" columns={columns} rows={fields} rowId={rowId} defaultSort="level" empty={empty} />;
}
