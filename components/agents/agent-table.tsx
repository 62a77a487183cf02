'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { capitalise, formatCount, plural } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { AgentReport } from '@/lib/agents/list-agents';
import { agentPath } from '@/lib/agents/paths';
import { RESULTS, type Result, ResultIcon, tally } from './results';

interface Row extends Pick<AgentReport, 'name' | 'owner' | 'audience' | 'lastSpanAt' | 'sessions'> {
  blindRules: number;
  results: Result[];
}

function AgentLink({ row: { name, owner } }: { row: Row }): ReactNode {
  return (
    <>
      <RowLink href={agentPath(useProject().project, name)} className="block truncate font-medium">
        <Name mono={false}>{name}</Name>
      </RowLink>
      <div className="truncate text-faint text-xs">{owner ?? 'No owner'}</div>
    </>
  );
}

function Posture({ results }: Pick<Row, 'results'>): ReactNode {
  return (
    <>
      <div className="relative z-1 flex h-5 w-fit items-center gap-0.5">
        {results.map(({ title, result }) => (
          <span key={title} title={`${title}: ${RESULTS[result].label}`}>
            <ResultIcon result={result} />
          </span>
        ))}
      </div>
      <div className="text-faint text-xs">{tally(results)}</div>
    </>
  );
}

function Coverage({ row: { sessions, blindRules } }: { row: Row }): ReactNode {
  if (sessions === 0) return <span className="text-faint">No traffic</span>;
  return blindRules > 0 ? <span className="text-warn">{plural(blindRules, 'rule')} blind</span> : 'No rule is blind';
}

const column = columnsFor<Row>();
const columns = [
  column.accessor('name', { header: 'Agent', cell: ({ row }) => <AgentLink row={row.original} /> }),
  column.accessor('audience', {
    header: 'Audience',
    meta: { className: 'w-28 max-xl:hidden' },
    cell: ({ getValue }) => capitalise(getValue()),
  }),
  column.accessor('results', {
    header: 'Posture',
    meta: { className: 'w-60' },
    cell: ({ getValue }) => <Posture results={getValue()} />,
  }),
  column.accessor('blindRules', {
    header: 'Coverage',
    meta: { className: 'w-32 max-md:hidden' },
    cell: ({ row }) => <Coverage row={row.original} />,
  }),
  column.accessor('sessions', {
    header: 'Sessions a week',
    meta: { className: 'w-32 text-right text-muted tabular-nums max-xl:hidden' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('lastSpanAt', {
    header: 'Last span',
    meta: { className: 'w-52 text-right text-muted max-sm:hidden' },
    cell: ({ getValue }) =>
      getValue() ? <Time value={getValue<Date>()} /> : <span className="text-faint">Never</span>,
  }),
];

export function AgentTable({ agents, empty }: { agents: Row[]; empty: ReactNode }): ReactNode {
  return <DataTable label="Agents" columns={columns} rows={agents} rowId={({ name }) => `/${name}`} empty={empty} />;
}
