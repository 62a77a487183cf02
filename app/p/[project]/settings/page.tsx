import { notFound, redirect } from 'next/navigation';
import { allowed, SETTINGS_SCREENS } from '@/components/shell/screens';
import { requireAccess } from '@/lib/access/page-access';
import { type PageProps, projectPath } from '@/lib/views/paths';

export default async function SettingsPage({ params }: PageProps): Promise<never> {
  const { project, permissions } = await requireAccess((await params).project, 'read-names');
  const [first] = allowed(SETTINGS_SCREENS, permissions);
  return first ? redirect(projectPath(project.slug) + first.path) : notFound();
}
