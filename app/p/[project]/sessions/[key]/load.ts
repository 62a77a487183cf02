import { notFound } from 'next/navigation';
import type { Access } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { type OpenSession, openSession } from '@/lib/analysis/open-session';

export async function loadSession(project: string, key: string): Promise<{ access: Access; opened: OpenSession }> {
  const access = await requireAccess(project, 'read-content');
  return { access, opened: (await openSession(access, key)) ?? notFound() };
}
