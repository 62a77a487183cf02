'use client';

import type { ReactNode } from 'react';
import { useTriage } from '@/components/alerts/triage-context';
import { Kbd } from '@/components/ui/kbd';
import { OpenIncidentButton } from './open-incident-button';

/** For the alert's drawer. An unresolved incident about the same alert and session is opened again, not doubled. */
export function OpenFromAlert({ alertId, findingId }: { alertId: string; findingId?: string }): ReactNode {
  const triage = useTriage();
  if (!triage) return null;
  return (
    <OpenIncidentButton size="sm" from={{ alertId, findingId }} shortcut={triage.isAsking ? undefined : 'n'}>
      Open incident
      <span aria-hidden className="contents max-sm:hidden">
        <Kbd>N</Kbd>
      </span>
    </OpenIncidentButton>
  );
}
