import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ListRow } from '@/components/settings/list-row';
import { NewProject, RenameProject } from '@/components/settings/project-forms';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { requireAccess, requireUser } from '@/lib/access/page-access';
import { listProjectsOf } from '@/lib/access/user-access';
import { type PageProps, projectPath } from '@/lib/views/paths';
import { addProjectAction, renameProjectAction } from './actions';

export const metadata: Metadata = { title: 'Projects' };

export default async function ProjectsPage({ params }: PageProps): Promise<ReactNode> {
  const { project } = await requireAccess((await params).project, 'administer');
  const projects = await listProjectsOf(await requireUser());
  return (
    <>
      <Card title="This project" description="A new name leaves its links as they are.">
        <RenameProject name={project.name} rename={renameProjectAction.bind(null, project.slug)} />
      </Card>
      <Card
        flush
        title="Your projects"
        description="Each has its own members, keys, rules, tools and data."
        action={<NewProject add={addProjectAction.bind(null, project.slug)} />}
      >
        <ul>
          {projects.map(({ id, slug, name }) => (
            <ListRow key={id} title={name} note={projectPath(slug)}>
              {id === project.id ? (
                <Badge>Current</Badge>
              ) : (
                <ButtonLink size="sm" href={projectPath(slug)} prefetch={false}>
                  Open
                </ButtonLink>
              )}
            </ListRow>
          ))}
        </ul>
      </Card>
    </>
  );
}
