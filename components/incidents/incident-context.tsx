'use client';

import { useRouter } from 'next/navigation';
import { createContext, type ReactNode, use, useRef } from 'react';
import { useProject } from '@/components/shell/use-project';
import { useToast } from '@/components/ui/toast';
import { type IncidentPage, incidentPath } from '@/lib/incidents/names';
import { type Call, callApi } from './call-api';

interface IncidentFacts {
  id: string;
  /** The key of the linked session that the URL names, if it names one. */
  session?: string;
  canTriage: boolean;
}

interface IncidentControls extends IncidentFacts {
  pathTo(page: IncidentPage): string;
  /** Below /api/v1/incidents/{id}. Resolves to nothing when it failed, which the user has then been told. */
  ask(path: string, call?: Call): Promise<Response | undefined>;
  /** The same, and then shows the incident as it is. */
  change(method: string, path: string, body?: object): Promise<Response | undefined>;
}

const IncidentContext = createContext<IncidentControls | undefined>(undefined);

export function useIncident(): IncidentControls {
  const controls = use(IncidentContext);
  if (!controls) throw new Error('This component needs an IncidentProvider around it.');
  return controls;
}

export function IncidentProvider({ children, ...facts }: IncidentFacts & { children: ReactNode }): ReactNode {
  const { id, session } = facts;
  const { project } = useProject();
  const router = useRouter();
  const toast = useToast();
  // In order, so that a report exported right after a run of key presses holds them all.
  const queue = useRef<Promise<Response | undefined>>(Promise.resolve(undefined));

  function ask(path: string, call: Call = {}): Promise<Response | undefined> {
    queue.current = queue.current
      .then(() => callApi(project, `/${id}${path}`, { ...call, query: { session, ...call.query } }))
      .catch((error: Error) => void toast(error.message, { failed: true }));
    return queue.current;
  }

  async function change(method: string, path: string, body?: object): Promise<Response | undefined> {
    const response = await ask(path, { method, body });
    router.refresh();
    return response;
  }

  const pathTo = (page: IncidentPage): string => incidentPath(project, id, page, session);
  return <IncidentContext value={{ ...facts, pathTo, ask, change }}>{children}</IncidentContext>;
}
