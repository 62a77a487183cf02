import type { ReactNode } from 'react';
import { Inspector } from '@/components/session/inspector';
import { SessionProvider } from '@/components/session/session-context';
import { SessionFrame } from '@/components/session/session-frame';
import { sessionPath } from '@/lib/views/paths';
import type { Inspection } from '@/lib/views/session/inspection';
import type { SummaryView } from '@/lib/views/session/summary';
import { readFieldsAction, readTextAction } from './actions';
import { Reveal } from './reveal';

interface InspectedProps {
  project: string;
  sessionKey: string;
  tab: 'Conversation' | 'Flow graph';
  summary: SummaryView;
  inspection: Inspection;
  children: ReactNode;
}

/** A view of the session with the lineage panel beside it. */
export function Inspected({ inspection: { at, selection, lineage, uses }, ...frame }: InspectedProps): ReactNode {
  const { project, sessionKey, summary } = frame;
  const panel = (
    <Inspector summary={summary} lineage={lineage} uses={uses} conversationPath={sessionPath(project, sessionKey)} />
  );
  return (
    <SessionProvider
      source={lineage?.sources[lineage.followed]}
      readFields={readFieldsAction.bind(null, project, sessionKey)}
      readText={readTextAction.bind(null, project, sessionKey)}
    >
      <SessionFrame
        {...frame}
        place={{ ...selection, at }}
        panel={panel}
        action={<Reveal project={project} sessionKey={sessionKey} />}
      />
    </SessionProvider>
  );
}
