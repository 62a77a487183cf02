'use client';

import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Card } from '@/components/ui/card';
import { columnsFor, DataTable, RowLink } from '@/components/ui/data-table';
import { Drawer } from '@/components/ui/drawer';
import { formatCount, plural } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { useUrlState } from '@/components/ui/use-url-state';
import { Name } from '@/components/ui/visible-text';
import { agentPath } from '@/lib/agents/paths';
import type { PromptVersion, PromptVersions } from '@/lib/agents/prompt-versions';

type Row = PromptVersion & { href?: string };

function Version({ row: { id, subAgent, href } }: { row: Row }): ReactNode {
  const name = <Name>{id}</Name>;
  return (
    <>
      {href ? (
        <RowLink href={href} scroll={false} className="font-medium">
          {name}
        </RowLink>
      ) : (
        name
      )}
      <div className="truncate text-faint text-xs">{subAgent && <Name mono={false}>{subAgent}</Name>}</div>
    </>
  );
}

const column = columnsFor<Row>();
const columns = [
  column.accessor('id', { header: 'Version', cell: ({ row }) => <Version row={row.original} /> }),
  column.accessor('sessions', {
    header: 'Sessions',
    meta: { className: 'w-20 text-right tabular-nums' },
    cell: ({ getValue }) => formatCount(getValue()),
  }),
  column.accessor('firstSeenAt', {
    header: 'First and last seen',
    meta: { className: 'w-48 text-right text-muted' },
    cell: ({ row: { original } }) => (
      <>
        <Time value={original.firstSeenAt} />
        <div className="text-faint text-xs">
          <Time value={original.lastSeenAt} />
        </div>
      </>
    ),
  }),
];

export function PromptVersionsCard(props: { agent: string; prompts: PromptVersions; canRead: boolean }): ReactNode {
  const { agent, prompts, canRead } = props;
  const { project } = useProject();
  const { items, total, varies } = prompts;
  const rows = items.map((item) => ({
    ...item,
    href: canRead ? agentPath(project, agent, { prompt: item.id }) : undefined,
  }));
  const count =
    total > items.length ? `The newest ${items.length} of ${plural(total, 'version')}` : plural(total, 'version');
  return (
    <div id="prompts">
      <Card flush title="System prompt" description={`${count}. A new value is no new version.`}>
        {varies && (
          <div className="border-b p-3">
            <Notice tone="warn">
              Nearly every session has a prompt of its own. Label each value in it, as in “plan: gold”, or write the
              marker ⟦context:plan⟧ in its place.
            </Notice>
          </div>
        )}
        <DataTable
          inCard
          label="Prompt versions"
          columns={columns}
          rows={rows}
          rowId={({ id }) => id}
          empty={<p className="px-4 py-3 text-faint">This agent has sent no system prompt.</p>}
        />
      </Card>
    </div>
  );
}

export function PromptDrawer({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const { values, set } = useUrlState(['prompt'], 'replace');
  if (!values.prompt) return null;
  return (
    <Drawer title={`System prompt ${id}`} onClose={() => set({ prompt: null })}>
      <div className="flex flex-col gap-6">{children}</div>
    </Drawer>
  );
}
