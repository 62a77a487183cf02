'use client';

import { Siren } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ComponentProps, type ReactNode, useTransition } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Button } from '@/components/ui/button';
import { useToast } from '@/components/ui/toast';
import { useShortcut } from '@/components/ui/use-shortcut';
import { incidentPath } from '@/lib/incidents/names';
import type { NewIncident } from '@/lib/incidents/schemas';
import { callApi } from './call-api';

interface OpenIncidentButtonProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'size' | 'children'> {
  /** As in `{ alertId }`, `{ sessionKey, selection }` or `{ sessionKey, value, seenOutside: true }`. */
  from: NewIncident;
  shortcut?: string;
}

/** Opens an incident and goes to its replay. Show it only to those who may `triage`. */
export function OpenIncidentButton({
  from,
  shortcut,
  children = 'Open incident',
  ...look
}: OpenIncidentButtonProps): ReactNode {
  const { project } = useProject();
  const router = useRouter();
  const toast = useToast();
  const [pending, startTransition] = useTransition();

  async function open(): Promise<void> {
    try {
      const { id } = await (await callApi(project, '', { method: 'POST', body: from })).json();
      startTransition(() => router.push(incidentPath(project, id)));
    } catch (error) {
      toast((error as Error).message, { failed: true });
    }
  }

  useShortcut(shortcut ?? '', shortcut && !pending ? () => startTransition(open) : undefined);
  return (
    <Button {...look} aria-keyshortcuts={shortcut} busy={pending} onClick={() => startTransition(open)}>
      {!pending && <Siren />}
      {children}
    </Button>
  );
}
