import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Conversation } from '@/components/session/conversation';
import { Gaps } from '@/components/session/gaps';
import { FoldedSummary } from '@/components/session/summary-panel';
import { type PageProps, queryOf } from '@/lib/views/paths';
import { viewConversation } from '@/lib/views/session/conversation';
import { inspect } from '@/lib/views/session/inspection';
import { viewSummary } from '@/lib/views/session/summary';
import { Inspected } from './inspected';
import { loadSession } from './load';

export const metadata: Metadata = { title: 'Session' };

export default async function ConversationPage(props: PageProps<{ key: string }>): Promise<ReactNode> {
  const { project, key } = await props.params;
  const { opened } = await loadSession(project, key);
  const inspection = inspect(opened, await queryOf(props));
  const summary = viewSummary(opened);
  return (
    <Inspected project={project} sessionKey={key} tab="Conversation" summary={summary} inspection={inspection}>
      <Conversation view={viewConversation(opened, inspection.at, inspection.ranges)}>
        <FoldedSummary summary={summary} />
        <Gaps gaps={summary.gaps} />
      </Conversation>
    </Inspected>
  );
}
