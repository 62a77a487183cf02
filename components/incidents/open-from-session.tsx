import type { ReactNode } from 'react';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import type { Selection } from '@/lib/views/session/types';
import { OpenIncidentButton } from './open-incident-button';

interface OpenFromSessionProps {
  project: string;
  sessionKey: string;
  place?: Partial<Selection>;
}

export async function OpenFromSession({ project, sessionKey, place = {} }: OpenFromSessionProps): Promise<ReactNode> {
  if (!can(await requireAccess(project, 'read-content'), 'triage')) return null;
  const { step, path, start, end } = place;
  const selection = step ? { step, path, start, end } : undefined;
  return (
    <OpenIncidentButton size="sm" from={{ sessionKey, selection }}>
      {selection ? 'Open incident from selection' : 'Open incident'}
    </OpenIncidentButton>
  );
}
