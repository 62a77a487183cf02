import type { ReactNode } from 'react';
import { Shell } from '@/components/shell/shell';
import { requireAccess, requireUser } from '@/lib/access/page-access';
import { listProjectsOf } from '@/lib/access/user-access';
import type { PageProps } from '@/lib/views/paths';

export default async function ProjectLayout({
  params,
  children,
}: Pick<PageProps, 'params'> & { children: ReactNode }): Promise<ReactNode> {
  const { permissions } = await requireAccess((await params).project, 'read-names');
  const user = await requireUser();
  const projects = (await listProjectsOf(user)).map(({ slug, name }) => ({ slug, name }));
  return (
    <Shell user={{ name: user.name, email: user.email }} projects={projects} permissions={permissions}>
      {children}
    </Shell>
  );
}
