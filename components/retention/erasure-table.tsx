'use client';

import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { columnsFor, DataTable } from '@/components/ui/data-table';
import { capitalise, formatCount } from '@/components/ui/format';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { Erasure } from '@/lib/retention/erase';

const column = columnsFor<Erasure>();
const columns = [
  column.accessor('kind', {
    header: 'Erased',
    cell: ({ row: { original: erasure } }) => (
      <>
        <span className="font-medium">{capitalise(erasure.kind)}</span>
        <code className="ml-2 text-muted text-xs">{erasure.key.slice(0, 8)}</code>
      </>
    ),
  }),
  column.accessor('sessions', {
    header: 'Sessions',
    meta: { className: 'w-20 text-right tabular-nums' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('requestedBy', { header: 'Asked by', meta: { className: 'w-48 text-muted max-xl:hidden' } }),
  column.accessor('requestedAt', {
    header: 'Asked',
    meta: { className: 'w-44 text-muted max-sm:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
  column.accessor('done', {
    header: 'Status',
    meta: { className: 'w-24' },
    cell: ({ getValue }) => (getValue() ? <Badge tone="good">Done</Badge> : <Badge tone="warn">Deleting</Badge>),
  }),
];

export function ErasureTable({ erasures }: { erasures: Erasure[] }): ReactNode {
  const empty = (
    <EmptyState icon={Eraser} title="Nothing has been erased">
      Each erasure is listed here, without the id that it was about.
    </EmptyState>
  );
  return <DataTable inCard label="Erasures" columns={columns} rows={erasures} rowId={({ id }) => id} empty={empty} />;
}
