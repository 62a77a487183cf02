import type { ReactNode } from 'react';
import { AgentCharts } from '@/components/agents/agent-charts';
import { PageBody, PageHeader } from '@/components/ui/page';
import { Name } from '@/components/ui/visible-text';
import { requireAccess } from '@/lib/access/page-access';
import type { PageProps } from '@/lib/views/paths';

export default async function AgentPage(props: PageProps<{ agent: string }>): Promise<ReactNode> {
  const { project, agent: given } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const agent = decodeURIComponent(given);
  return (
    <>
      <PageHeader title={<Name mono={false}>{agent}</Name>} />
      <PageBody>
        <AgentCharts access={access} agent={agent} />
      </PageBody>
    </>
  );
}
