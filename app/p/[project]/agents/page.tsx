import { Bot } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AgentTable } from '@/components/agents/agent-table';
import { PostureExport } from '@/components/agents/posture-card';
import { ButtonLink } from '@/components/ui/button';
import { plural } from '@/components/ui/format';
import { PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { EmptyState } from '@/components/ui/states';
import { requireAccess } from '@/lib/access/page-access';
import { blindRulesOf } from '@/lib/agents/coverage';
import { listAgents } from '@/lib/agents/list-agents';
import { offsetPageOf } from '@/lib/views/offset-page';
import { type PageProps, projectPath, queryOf } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Agents' };

export default async function AgentsPage(props: PageProps): Promise<ReactNode> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const { items, total, nextCursor } = await listAgents(access, offsetPageOf((await queryOf(props)).cursor, 20));
  const rows = items.map(({ name, owner, audience, lastSpanAt, sessions, coverage, posture }) => ({
    ...{ name, owner, audience, lastSpanAt, sessions },
    blindRules: blindRulesOf(coverage).length,
    results: posture.map(({ title, result }) => ({ title, result })),
  }));
  const empty = (
    <EmptyState
      icon={Bot}
      title="No agents yet"
      action={<ButtonLink href={projectPath(project)}>Connect an agent</ButtonLink>}
    >
      Each service that sends traces appears here, with what can be seen of it and how it stands on ten checks.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Agents">{total > 0 && <PostureExport project={project} />}</PageHeader>
      <AgentTable agents={rows} empty={empty} />
      {total > 0 && <Pager nextCursor={nextCursor}>{plural(total, 'agent')}</Pager>}
    </>
  );
}
