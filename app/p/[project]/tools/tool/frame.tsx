import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { SuspendedNotice, SuspendSwitch } from '@/components/tools/suspension';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { PageBody, PageHeader } from '@/components/ui/page';
import { LinkTabs } from '@/components/ui/tabs';
import { Name } from '@/components/ui/visible-text';
import { type Access, can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { type Enforcement, enforcementOf } from '@/lib/tools/guards';
import { allTools, type ToolRow } from '@/lib/tools/list-tools';
import { toolPath, toolsPath } from '@/lib/tools/paths';
import { type ToolRef, toolRefSchema } from '@/lib/tools/types';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { suspendAction } from '../actions';

export interface ToolPage {
  project: string;
  access: Access;
  query: Record<string, string>;
  subject: ToolRef;
  row: ToolRow;
  enforcement: Enforcement;
}

export async function loadTool(props: PageProps): Promise<ToolPage> {
  const { project } = await props.params;
  const access = await requireAccess(project, 'read-names');
  const query = await queryOf(props);
  const subject = toolRefSchema.safeParse(query).data ?? notFound();
  const [[row], enforcement] = await Promise.all([allTools(access, subject), enforcementOf(access, subject.agent)]);
  return { project, access, query, subject, row: row ?? notFound(), enforcement };
}

interface ToolFrameProps {
  page: ToolPage;
  tab?: 'versions' | 'policy';
  actions?: ReactNode;
  children: ReactNode;
}

export function ToolFrame({ page, tab, actions, children }: ToolFrameProps): ReactNode {
  const { project, access, subject, row, enforcement } = page;
  const isSuspended = row.policy?.suspended === true;
  const tabs = [
    { label: 'Activity', href: toolPath(project, subject), current: !tab },
    {
      label: 'Versions',
      href: toolPath(project, subject, 'versions'),
      current: tab === 'versions',
      count: row.versions,
    },
    { label: 'Policy', href: toolPath(project, subject, 'policy'), current: tab === 'policy' },
  ];
  const title = (
    <>
      <Name>{row.tool}</Name>
      <span className="ml-2 font-normal text-muted text-sm">
        <Name mono={false}>{row.agent}</Name>
      </span>
    </>
  );
  return (
    <>
      <PageHeader parent={{ label: 'Tools', href: toolsPath(project) }} title={title}>
        {actions}
        {can(access, 'administer') && (
          <SuspendSwitch
            subject={subject}
            isSuspended={isSuspended}
            enforcement={enforcement}
            suspend={suspendAction.bind(null, project)}
          />
        )}
      </PageHeader>
      <LinkTabs label="Views of this tool" tabs={tabs} className="px-4 sm:px-6" />
      <PageBody>
        {isSuspended && <SuspendedNotice enforcement={enforcement} />}
        {children}
      </PageBody>
      {isSuspended && !page.query.propose && <AutoRefresh seconds={5} />}
    </>
  );
}
