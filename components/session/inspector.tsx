'use client';

import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, LoadingState } from '@/components/ui/states';
import type { Inspection } from '@/lib/views/session/inspection';
import type { SummaryView } from '@/lib/views/session/summary';
import { LineagePanel } from './lineage-panel';
import { useSession } from './session-context';
import { SidePanel } from './side-panel';
import { SummaryPanel } from './summary-panel';
import { UsesPanel } from './uses-panel';

interface InspectorProps extends Pick<Inspection, 'lineage' | 'uses'> {
  summary: SummaryView;
  conversationPath: string;
}

/** The side panel of the conversation and the graph. */
export function Inspector({ summary, lineage, uses, conversationPath }: InspectorProps): ReactNode {
  const { selection, select, pending } = useSession();
  if (!selection) return <SummaryPanel summary={summary} />;
  if (lineage) return <LineagePanel view={lineage} conversationPath={conversationPath} />;
  if (uses) return <UsesPanel view={uses} />;
  return (
    <SidePanel title="Selection" onClose={() => select(undefined)}>
      {pending ? (
        <LoadingState />
      ) : (
        <EmptyState icon={SearchX} title="This link points to nothing">
          The session has no such step or field. Evidence that arrived later may have changed it.
        </EmptyState>
      )}
    </SidePanel>
  );
}
