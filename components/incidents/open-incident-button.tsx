'use client';

import { Siren } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ComponentProps, type ReactNode, useTransition } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { useToast } from '@/components/ui/toast';
import { incidentPath } from '@/lib/incidents/names';
import type { NewIncident } from '@/lib/incidents/schemas';
import { callApi } from './call-api';

interface OpenIncidentButtonProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'size' | 'children'> {
  /** As in `{ alertId }`, `{ sessionKey, selection }` or `{ sessionKey, value, seenOutside: true }`. */
  from: NewIncident;
}

/** Opens an incident and goes to its replay. Show it only to those who may `triage`. */
export function OpenIncidentButton({ from, children = 'Open incident', ...look }: OpenIncidentButtonProps): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  const toast = useToast();
  const [pending, startTransition] = useTransition();

  async function open(): Promise<void> {
    try {
      const { id } = await callApi<{ id: string }>(project, 'POST', '', from);
      startTransition(() => router.push(incidentPath(project, id)));
    } catch (error) {
      toast((error as Error).message, { failed: true });
    }
  }

  return (
    <Button {...look} busy={pending} onClick={() => startTransition(open)}>
      {!pending && <Siren />}
      {children}
    </Button>
  );
}
