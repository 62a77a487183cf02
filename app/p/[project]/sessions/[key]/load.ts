import { notFound, redirect } from 'next/navigation';
import { cache } from 'react';
import type { Access } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { withReveal } from '@/lib/access/reveal';
import { type OpenSession, viewSession } from '@/lib/analysis/open-session';
import { fateOfSession } from '@/lib/retention/view-closed';
import { sessionPath } from '@/lib/views/paths';

/** `until` is set while the user has the session revealed. */
export const loadSession = cache(
  async (project: string, key: string): Promise<{ access: Access; opened: OpenSession; until?: Date }> => {
    const access = await requireAccess(project, 'read-content');
    const opened = await viewSession(access, key);
    if (opened) return { access, ...(await withReveal(access, opened)) };
    return (await fateOfSession(access.project.id, key))
      ? redirect(`${sessionPath(project, key)}/expired`)
      : notFound();
  },
);
