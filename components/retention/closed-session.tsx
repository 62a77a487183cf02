import { Eraser, ShieldCheck } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format';
import { PageBody, PageHeader, Properties } from '@/components/ui/page';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState, Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import { contextPath } from '@/lib/context/paths';
import type { ExpiredSession } from '@/lib/retention/view-closed';
import { alertPath, projectPath, sessionPath } from '@/lib/views/paths';

const listOf = (project: string): { label: string; href: string } => ({
  label: 'Sessions',
  href: `${projectPath(project)}/sessions`,
});

export function ErasedSession({ project }: { project: string }): ReactNode {
  return (
    <>
      <PageHeader parent={listOf(project)} title="Erased session" />
      <EmptyState icon={Eraser} title="This session was erased">
        Its content and its records were deleted at an admin's request.
      </EmptyState>
    </>
  );
}

function FrozenFindings({ project, findings }: { project: string } & Pick<ExpiredSession, 'findings'>): ReactNode {
  if (findings.length === 0) return <EmptyState icon={ShieldCheck} title="No rule fired in this session" />;
  return (
    <ul className="divide-y">
      {findings.map(({ id, alertId, severity, title, time }) => (
        <li key={id}>
          <Link
            href={alertPath(project, alertId)}
            className="flex items-start gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-hover"
          >
            <span className="w-18 shrink-0">
              <SeverityBadge severity={severity} />
            </span>
            <span className="min-w-0 flex-1 break-words">{title}</span>
            <span className="text-muted max-sm:hidden">
              <Time value={time} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function ExpiredSessionView({ project, expired }: { project: string; expired: ExpiredSession }): ReactNode {
  const { session, findings, nextKey } = expired;
  return (
    <>
      <PageHeader
        parent={listOf(project)}
        title={<RecordedText text={session.id} className="whitespace-nowrap font-mono text-sm" />}
      >
        <Badge>Expired</Badge>
      </PageHeader>
      <PageBody narrow>
        <Notice title="The content of this session has expired">
          Its messages and spans are deleted. Its findings and its context audit trail stay as they were.{' '}
          {nextKey && (
            <Link href={sessionPath(project, nextKey)} className="text-accent underline">
              See how the conversation went on.
            </Link>
          )}
        </Notice>
        <Card
          title="Summary"
          action={
            <ButtonLink href={contextPath(project, 'calls', { session: session.key })}>Context audit trail</ButtonLink>
          }
        >
          <Properties
            entries={{
              Agent: <Name mono={false}>{session.agent}</Name>,
              Environment: session.environment && <Name mono={false}>{session.environment}</Name>,
              User: session.userId && <RecordedText text={session.userId} />,
              Started: <Time value={session.startedAt} />,
              'Last active': <Time value={session.endedAt} />,
              Turns: formatCount(session.turnCount),
              'Tool calls':
                formatCount(session.callCount) +
                (session.failureCount ? `, ${formatCount(session.failureCount)} failed` : ''),
            }}
          />
        </Card>
        <Card flush title="Findings">
          <FrozenFindings project={project} findings={findings} />
        </Card>
      </PageBody>
    </>
  );
}
