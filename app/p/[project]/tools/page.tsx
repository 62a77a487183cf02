import { ListFilter, Wrench } from 'lucide-react';
import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { ApproveSeveral } from '@/components/tools/approve-several';
import { ImportTools } from '@/components/tools/import-tools';
import { ToolTable } from '@/components/tools/tool-table';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { FilterBar, SelectFilter, TextFilter } from '@/components/ui/filters';
import { capitalise, plural } from '@/components/ui/format';
import { optionsOf } from '@/components/ui/options';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { EmptyState } from '@/components/ui/states';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { TRUST_LEVELS } from '@/lib/policy/tool-policy';
import { enforcedAgents } from '@/lib/tools/guards';
import { listTools, toolFilterSchema } from '@/lib/tools/list-tools';
import { toolPath } from '@/lib/tools/paths';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { reviewAction } from './actions';

export const metadata: Metadata = { title: 'Tools' };

const FILTERS = ['name', 'show', 'trust', 'agent'];
const SHOW_OPTIONS = [
  { value: 'changed', label: 'Changed without notice' },
  { value: 'unreviewed', label: 'Not reviewed' },
  { value: 'risky', label: 'Risky description' },
  { value: 'no-policy', label: 'Without a policy' },
  { value: 'suspended', label: 'Suspended' },
];
const TRUST_OPTIONS = TRUST_LEVELS.map((value) => ({ value, label: capitalise(value) }));

export default async function ToolsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const query = await queryOf(props);
  if (query.agent && query.tool) redirect(toolPath(project, { agent: query.agent, tool: query.tool }));
  const { items, total, nextCursor, agents } = await listTools(access, toolFilterSchema.parse(query));
  const enforced = await enforcedAgents(
    access,
    items.flatMap(({ agent, policy }) => (policy?.suspended ? agent : [])),
  );
  const clean = items.flatMap(({ agent, tool, hash, standing, verdict }) =>
    hash && verdict === 'ok' && ['baseline', 'announced', 'unseen'].includes(standing ?? '')
      ? { agent, tool, hash, label: `${tool} · ${agent}`, isChosen: true }
      : [],
  );
  const empty =
    agents.length > 0 ? (
      <EmptyState icon={ListFilter} title="No tools match">
        Clear a filter to see the others.
      </EmptyState>
    ) : (
      <EmptyState icon={Wrench} title="No tools yet">
        Each tool that an agent offers or calls appears here. You can also import their definitions from a file.
      </EmptyState>
    );
  return (
    <>
      <PageHeader title="Tools">
        {can(access, 'tune') && (
          <>
            <ApproveSeveral
              choices={clean}
              description="These definitions on this page are not reviewed yet, and the audit finds nothing in them."
              review={reviewAction.bind(null, project)}
            />
            <ImportTools agents={agents} />
          </>
        )}
      </PageHeader>
      <FilterBar params={FILTERS}>
        <TextFilter param="name" label="Tool name" />
        <SelectFilter param="show" label="Show" anyLabel="All" options={SHOW_OPTIONS} />
        <SelectFilter param="trust" label="Trust" options={TRUST_OPTIONS} />
        <SelectFilter param="agent" label="Agent" options={optionsOf(agents)} />
      </FilterBar>
      <ToolTable tools={items.map((row) => ({ ...row, isEnforced: enforced.has(row.agent) }))} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'tool')}</Pager>}
      <AutoRefresh seconds={15} />
    </>
  );
}
