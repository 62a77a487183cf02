import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ErasedSession, ExpiredSessionView } from '@/components/retention/closed-session';
import { requireAccess } from '@/lib/access/page-access';
import { fateOfSession, viewExpired } from '@/lib/retention/view-closed';
import type { PageProps } from '@/lib/views/paths';

export const metadata: Metadata = { title: 'Session' };

export default async function ExpiredSessionPage({ params }: PageProps<{ key: string }>): Promise<ReactNode> {
  const { project, key } = await params;
  const access = await requireAccess(project, 'read-content');
  if ((await fateOfSession(access.project.id, key)) === 'erased') return <ErasedSession project={project} />;
  const expired = (await viewExpired(access, key)) ?? notFound();
  return <ExpiredSessionView project={project} expired={expired} />;
}
