import { projectPath, withQuery } from '@/lib/views/paths';
import type { Selection } from '@/lib/views/session/types';

/** A value is named by where it stands in a session, which keeps it out of the URL. */
export function searchPath(project: string, session?: string, selection?: Selection): string {
  return withQuery(`${projectPath(project)}/search`, { session, ...selection });
}
