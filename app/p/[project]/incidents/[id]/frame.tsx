import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ExportMenu } from '@/components/incidents/export-menu';
import { Heading } from '@/components/incidents/heading';
import { IncidentProvider } from '@/components/incidents/incident-context';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page';
import { LinkTabs } from '@/components/ui/tabs';
import { can, type Permission } from '@/lib/access/access';
import { logAccess } from '@/lib/access/log-access';
import { requireAccess } from '@/lib/access/page-access';
import { type LoadedIncident, loadIncident, type Replayed, replayOf } from '@/lib/incidents/load-incident';
import { type IncidentPage, incidentName, incidentPath, incidentsPath } from '@/lib/incidents/names';
import { listOwners } from '@/lib/incidents/owners';
import { type IncidentView, viewIncident } from '@/lib/incidents/view-incident';
import { type PageProps, queryOf, sessionPath } from '@/lib/views/paths';

export type IncidentProps = PageProps<{ id: string }>;

interface Loaded {
  incident: LoadedIncident;
  replayed: Replayed;
  view: IncidentView;
  query: Record<string, string>;
}

export async function requireIncident(props: IncidentProps, permission: Permission): Promise<LoadedIncident> {
  const { project, id } = await props.params;
  return (await loadIncident(await requireAccess(project, permission), id)) ?? notFound();
}

export async function loadPage(props: IncidentProps, permission: Permission = 'read-content'): Promise<Loaded> {
  const [incident, query] = await Promise.all([requireIncident(props, permission), queryOf(props)]);
  const replayed = replayOf(incident, query.session);
  const [view] = await Promise.all([
    viewIncident(incident, replayed),
    logAccess(incident.access, 'incident.view', incident.row.id),
  ]);
  return { incident, replayed, view, query };
}

interface FrameProps {
  loaded: Loaded;
  page: IncidentPage;
  children: ReactNode;
}

export async function IncidentFrame({
  loaded: { incident, view, query },
  page,
  children,
}: FrameProps): Promise<ReactNode> {
  const { access } = incident;
  const { id, number, title, agent, severity, status, owner, cause, createdAt, updatedAt, replayed } = view;
  const project = access.project.slug;
  const canTriage = can(access, 'triage');
  const session = query.session === replayed ? replayed : undefined;
  const tab = (label: string, to: IncidentPage, count?: number): Parameters<typeof LinkTabs>[0]['tabs'][number] => ({
    label,
    count,
    href: incidentPath(project, id, to, session),
    current: to === page,
  });
  const tabs = [
    tab('Replay', ''),
    ...(canTriage ? [tab('What if', '/what-if')] : []),
    tab('Fixes and timeline', '/timeline', view.fixes.filter(({ done }) => !done).length || undefined),
    tab('Records', '/records'),
  ];
  return (
    <IncidentProvider key={`${id} ${replayed}`} id={id} session={session} canTriage={canTriage}>
      <PageHeader parent={{ label: 'Incidents', href: incidentsPath(project) }} title={incidentName(number)}>
        {replayed && (
          <ButtonLink variant="ghost" prefetch={false} href={sessionPath(project, replayed)}>
            Open the session
          </ButtonLink>
        )}
        <ExportMenu />
      </PageHeader>
      <Heading
        incident={{ id, number, title, agent, severity, status, owner, cause, createdAt, updatedAt }}
        owners={await listOwners(access)}
      />
      <LinkTabs label="Views of the incident" tabs={tabs} className="px-4 sm:px-6" />
      {children}
    </IncidentProvider>
  );
}
