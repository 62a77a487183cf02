import { Inbox } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { SeverityBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { AlertRow } from '@/lib/alerts/list-alerts';
import { alertPath, projectPath } from '@/lib/views/paths';

export function OpenAlerts({ project, alerts }: { project: string; alerts: AlertRow[] }): ReactNode {
  return (
    <Card
      flush
      title="Needs attention"
      action={
        <ButtonLink href={`${projectPath(project)}/alerts`} variant="ghost" size="sm" className="-my-1 -mr-2">
          All alerts
        </ButtonLink>
      }
    >
      {alerts.length === 0 && <EmptyState icon={Inbox} title="No open alerts" />}
      <ul className="divide-y">
        {alerts.map(({ id, severity, sentence, agent, lastSeenAt }) => (
          <li key={id}>
            <Link
              href={alertPath(project, id)}
              prefetch={false}
              className="flex min-h-10 items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-hover"
            >
              <span className="w-19 shrink-0">
                <SeverityBadge severity={severity} />
              </span>
              <span className="line-clamp-2 min-w-0 flex-1 break-words">{sentence}</span>
              <span className="max-w-40 truncate text-muted max-md:hidden">
                <Name mono={false}>{agent}</Name>
              </span>
              <span className="text-faint text-xs max-sm:hidden">
                <Time value={lastSeenAt} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
