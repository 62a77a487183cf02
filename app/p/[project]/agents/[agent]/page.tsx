import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { AgentCharts } from '@/components/agents/agent-charts';
import { AgentStats } from '@/components/agents/agent-stats';
import { CoverageCard } from '@/components/agents/coverage-card';
import { PostureCard } from '@/components/agents/posture-card';
import { ProfileDialog } from '@/components/agents/profile-dialog';
import { PromptText } from '@/components/agents/prompt-text';
import { PromptVersionsCard } from '@/components/agents/prompt-versions';
import { ButtonLink } from '@/components/ui/button';
import { PageBody, PageHeader } from '@/components/ui/page';
import { Name } from '@/components/ui/visible-text';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { findAgent } from '@/lib/agents/list-agents';
import { agentOfSegment, agentsPath } from '@/lib/agents/paths';
import { contextPath } from '@/lib/context/paths';
import { type PageProps, projectPath, queryOf, withQuery } from '@/lib/views/paths';
import { saveProfileAction } from '../actions';

export const metadata: Metadata = { title: 'Agent' };

export default async function AgentPage(props: PageProps<{ agent: string }>): Promise<ReactNode> {
  const { project, agent: segment } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const agent = agentOfSegment(decodeURIComponent(segment));
  const report = (await findAgent(access, agent)) ?? notFound();
  const { prompt } = await queryOf(props);
  const canRead = can(access, 'read-content');
  const links = {
    Alerts: withQuery(`${projectPath(project)}/alerts`, { agent }),
    Context: contextPath(project, 'fields', { agent }),
    Tools: withQuery(`${projectPath(project)}/tools`, { agent }),
  };
  return (
    <>
      <PageHeader parent={{ label: 'Agents', href: agentsPath(project) }} title={<Name mono={false}>{agent}</Name>}>
        {Object.entries(links).map(([label, href]) => (
          <ButtonLink
            key={label}
            variant="ghost"
            href={href}
            aria-label={`${label} of this agent`}
            className="max-sm:hidden"
          >
            {label}
          </ButtonLink>
        ))}
        {can(access, 'tune') && (
          <ProfileDialog
            owner={report.owner}
            audience={report.audience}
            save={saveProfileAction.bind(null, project, agent)}
          />
        )}
      </PageHeader>
      <PageBody>
        <AgentStats report={report} />
        <div className="grid items-start gap-4 xl:grid-cols-[3fr_2fr]">
          <PostureCard project={project} report={report} />
          <div className="flex min-w-0 flex-col gap-4">
            <CoverageCard project={project} report={report} />
            <PromptVersionsCard agent={agent} prompts={report.prompts} canRead={canRead} />
          </div>
        </div>
        <Suspense>
          <AgentCharts access={access} agent={agent} />
        </Suspense>
      </PageBody>
      {canRead && prompt && <PromptText access={access} agent={agent} versions={report.prompts.items} id={prompt} />}
    </>
  );
}
