'use client';

import { KeyRound } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { Badge } from '@/components/ui/badge';
import { columnsFor, DataTable } from '@/components/ui/data-table';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { KeyListing } from '@/lib/access/api-keys';
import type { FormResult } from '@/lib/views/form';
import { ConfirmButton } from './confirm-button';
import { SCOPES } from './create-key';

type Revoke = (form: FormData) => Promise<FormResult<void>>;

const RevokeContext = createContext<Revoke | undefined>(undefined);

function RevokeKey({ listing: { id, name, revokedAt } }: { listing: KeyListing }): ReactNode {
  const revoke = use(RevokeContext);
  if (revokedAt || !revoke) return <Badge>Revoked</Badge>;
  return (
    <ConfirmButton
      verb="Revoke"
      noun="key"
      name={name}
      id={id}
      consequence="Whatever uses this key is refused within seconds. This cannot be undone."
      action={revoke}
      success="Key revoked"
    />
  );
}

const column = columnsFor<KeyListing>();
const columns = [
  column.accessor('name', {
    header: 'Name',
    cell: ({ row: { original: key } }) => (
      <span className={key.revokedAt ? 'text-faint line-through' : 'font-medium'}>{key.name}</span>
    ),
  }),
  column.accessor('hint', {
    header: 'Key',
    meta: { className: 'w-28 max-sm:hidden' },
    cell: ({ getValue }) => <code className="text-muted text-xs">{getValue() ? `${getValue()}…` : '—'}</code>,
  }),
  column.accessor('scopes', {
    header: 'Scope',
    meta: { className: 'w-28 text-muted' },
    cell: ({ getValue }) =>
      getValue()
        .map((scope) => SCOPES[scope].label)
        .join(', '),
  }),
  column.accessor('createdBy', { header: 'Created by', meta: { className: 'w-44 text-muted max-xl:hidden' } }),
  column.accessor('createdAt', {
    header: 'Created',
    meta: { className: 'w-50 text-muted max-sm:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
  column.display({
    id: 'revoke',
    header: () => <span className="sr-only">Revoke</span>,
    meta: { className: 'w-24 text-right' },
    cell: ({ row }) => <RevokeKey listing={row.original} />,
  }),
];

export function KeyTable({ keys, revoke }: { keys: KeyListing[]; revoke: Revoke }): ReactNode {
  const empty = (
    <EmptyState icon={KeyRound} title="No keys yet">
      An agent needs one to send its traces.
    </EmptyState>
  );
  return (
    <RevokeContext value={revoke}>
      <DataTable inCard label="Keys" columns={columns} rows={keys} rowId={({ id }) => id} empty={empty} />
    </RevokeContext>
  );
}
