import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { AuthFrame } from '@/components/access/auth-frame';
import { SignOutButton } from '@/components/access/login-form';
import { requireUser } from '@/lib/access/page-access';
import { listProjectsOf } from '@/lib/access/user-access';
import { projectPath } from '@/lib/views/paths';

export default async function HomePage(): Promise<ReactNode> {
  const user = await requireUser();
  const [project] = await listProjectsOf(user);
  if (project) redirect(projectPath(project.slug));
  return (
    <AuthFrame
      title="You are in no project"
      description={`Open your invitation link, or ask an admin to invite ${user.email}.`}
    >
      <SignOutButton />
    </AuthFrame>
  );
}
