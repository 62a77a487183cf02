import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FlowGraph } from '@/components/session/flow-graph';
import { type PageProps, queryOf, sessionPath } from '@/lib/views/paths';
import { viewGraph } from '@/lib/views/session/graph';
import { inspect } from '@/lib/views/session/inspection';
import { viewSummary } from '@/lib/views/session/summary';
import { Inspected } from '../inspected';
import { loadSession } from '../load';

export const metadata: Metadata = { title: 'Flow graph' };

export default async function GraphPage(props: PageProps<{ key: string }>): Promise<ReactNode> {
  const { project, key } = await props.params;
  const { opened } = await loadSession(project, key);
  const inspection = inspect(opened, await queryOf(props));
  return (
    <Inspected
      project={project}
      sessionKey={key}
      tab="Flow graph"
      summary={viewSummary(opened)}
      inspection={inspection}
    >
      <FlowGraph
        view={viewGraph(opened, inspection.at ?? inspection.selection?.step)}
        conversationPath={sessionPath(project, key)}
      />
    </Inspected>
  );
}
