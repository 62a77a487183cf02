import { notFound } from 'next/navigation';
import { cache } from 'react';
import type { Access } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import { withReveal } from '@/lib/access/reveal';
import { type OpenSession, viewSession } from '@/lib/analysis/open-session';

/** `until` is set while the user has the session revealed. */
export const loadSession = cache(
  async (project: string, key: string): Promise<{ access: Access; opened: OpenSession; until?: Date }> => {
    const access = await requireAccess(project, 'read-content');
    return { access, ...(await withReveal(access, (await viewSession(access, key)) ?? notFound())) };
  },
);
