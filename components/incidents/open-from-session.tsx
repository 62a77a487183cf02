import type { ReactNode } from 'react';
import { can } from '@/lib/access/access';
import { requireAccess } from '@/lib/access/page-access';
import type { Selection } from '@/lib/views/session/types';
import { IncidentBadges } from './incident-badges';
import { OpenIncidentButton } from './open-incident-button';

interface OpenFromSessionProps {
  project: string;
  sessionKey: string;
  place?: Partial<Selection>;
}

export async function OpenFromSession({ project, sessionKey, place = {} }: OpenFromSessionProps): Promise<ReactNode> {
  const canTriage = can(await requireAccess(project, 'read-content'), 'triage');
  const { step, path, start, end } = place;
  const selection = step ? { step, path, start, end } : undefined;
  return (
    <>
      <IncidentBadges project={project} about={{ sessionKey }} />
      {canTriage && (
        <OpenIncidentButton size="sm" from={{ sessionKey, selection }}>
          {selection ? 'Open incident from selection' : 'Open incident'}
        </OpenIncidentButton>
      )}
    </>
  );
}
