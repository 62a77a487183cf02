import type { ReactNode } from 'react';
import { RevealControl } from '@/components/access/reveal-control';
import { can } from '@/lib/access/access';
import { loadSession } from './load';
import { endRevealAction, startRevealAction } from './reveal-actions';

export async function Reveal({ project, sessionKey }: { project: string; sessionKey: string }): Promise<ReactNode> {
  const { access, until } = await loadSession(project, sessionKey);
  if (!can(access, 'reveal')) return null;
  return (
    <RevealControl
      remainingMs={until && until.getTime() - Date.now()}
      start={startRevealAction.bind(null, project, sessionKey)}
      end={endRevealAction.bind(null, project, sessionKey)}
    />
  );
}
