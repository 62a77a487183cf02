'use client';

import type { ReactNode } from 'react';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { formatCount } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { ContextUser } from '@/lib/context/list-users';
import { useTrail } from './trail';
import { shortKey } from './wording';

function UserLink({ user: { agent, userKey, userId } }: { user: ContextUser }): ReactNode {
  const { narrow } = useTrail();
  if (!userKey) return <span className="text-faint">Sessions without a user id</span>;
  return (
    <>
      <RowLink href={narrow('calls', { agent, user: userKey })} className="mr-3 font-medium">
        <Name>{shortKey(userKey)}</Name>
      </RowLink>
      {userId && <RecordedText text={userId} className="whitespace-nowrap! text-muted" />}
    </>
  );
}

const column = columnsFor<ContextUser>();
const columns = [
  column.accessor('userKey', { header: 'User', cell: ({ row }) => <UserLink user={row.original} /> }),
  column.accessor('agent', {
    header: 'Agent',
    meta: { className: 'w-32 xl:w-64' },
    cell: ({ getValue }) => <Name mono={false}>{getValue()}</Name>,
  }),
  column.accessor('calls', {
    header: 'Model calls',
    meta: { className: 'w-28 text-right tabular-nums' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('lastSeenAt', {
    header: 'Last call',
    meta: { className: 'w-50 text-right text-muted max-sm:hidden' },
    cell: ({ getValue }) => <Time value={getValue()} />,
  }),
];

export function UserTable({ users, empty }: { users: ContextUser[]; empty: ReactNode }): ReactNode {
  const rowId = ({ agent, userKey }: ContextUser): string => `${userKey} ${agent}`;
  return <DataTable label="Users" columns={columns} rows={users} rowId={rowId} empty={empty} />;
}
