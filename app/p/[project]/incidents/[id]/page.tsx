import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Replay } from '@/components/incidents/replay';
import { viewPlayer } from '@/lib/incidents/view-player';
import { IncidentFrame, type IncidentProps, loadPage } from './frame';

export const metadata: Metadata = { title: 'Incident' };

export default async function ReplayPage(props: IncidentProps): Promise<ReactNode> {
  const loaded = await loadPage(props);
  const { steps, suggestedCauses, cause, fixes } = loaded.view;
  return (
    <IncidentFrame loaded={loaded} page="">
      <Replay {...{ steps, suggestedCauses, cause, fixes }} player={viewPlayer(loaded.replayed)} />
    </IncidentFrame>
  );
}
