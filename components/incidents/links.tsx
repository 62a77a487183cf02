'use client';

import { Unlink } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useProject } from '@/components/shell/use-project';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { ButtonLink, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import { incidentPath } from '@/lib/incidents/names';
import type { IncidentView } from '@/lib/incidents/view-incident';
import { alertPath, sessionPath } from '@/lib/views/paths';
import { useIncident } from './incident-context';
import { TextForm } from './text-form';

/** People paste the address of the page that they have open, so the id is read from that too. */
const idIn = (pasted: string, address: RegExp): string => address.exec(pasted)?.[1] ?? pasted.trim();

function Row({ unlinks, children }: { unlinks?: string; children: ReactNode }): ReactNode {
  const { change, canTriage } = useIncident();
  return (
    <li className="flex min-h-9 items-center gap-2.5 py-1">
      {children}
      {canTriage && unlinks && (
        <IconButton label="Unlink" onClick={() => change('DELETE', `/links/${unlinks}`)}>
          <Unlink className="size-3.5" />
        </IconButton>
      )}
    </li>
  );
}

export function Links({
  alerts,
  sessions,
  replayed,
}: Pick<IncidentView, 'alerts' | 'sessions' | 'replayed'>): ReactNode {
  const { project } = useProject();
  const { id, change, canTriage } = useIncident();
  const form = (what: string, bodyOf: (pasted: string) => object): ReactNode =>
    canTriage && (
      <TextForm
        label={`Link ${what}`}
        placeholder={`Paste the link or the id of ${what}`}
        maxLength={2000}
        actions={{ Link: (pasted) => change('POST', '/links', bodyOf(pasted)) }}
      />
    );
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <Card title="Linked alerts">
        <ul className="mb-2 flex-1 divide-y">
          {alerts.map((alert) => (
            <Row key={alert.id} unlinks={alert.id}>
              <SeverityBadge severity={alert.severity} />
              <Link href={alertPath(project, alert.id)} prefetch={false} className="min-w-0 flex-1 hover:text-accent">
                <RecordedText text={alert.sentence} />
              </Link>
            </Row>
          ))}
          {alerts.length === 0 && <li className="text-muted">None.</li>}
        </ul>
        {form('an alert', (pasted) => ({ alertId: idIn(pasted, /[?&]alert=([\w-]+)/) }))}
      </Card>
      <Card title="Linked sessions">
        <ul className="mb-2 flex-1 divide-y">
          {sessions.map(({ key, sessionId, start }) => (
            <Row key={key} unlinks={sessions.length > 1 ? key : undefined}>
              {sessionId && start ? (
                <>
                  <Link href={sessionPath(project, key)} prefetch={false} className="min-w-0 flex-1 hover:text-accent">
                    <RecordedText mono text={sessionId} />
                  </Link>
                  <span className="text-faint text-xs">
                    <Time value={start} />
                  </span>
                  {key === replayed ? (
                    <Badge tone="accent">In the replay</Badge>
                  ) : (
                    <ButtonLink size="sm" href={incidentPath(project, id, '', key)}>
                      Replay
                    </ButtonLink>
                  )}
                </>
              ) : (
                <span className="flex-1 text-muted">A session that is no longer stored</span>
              )}
            </Row>
          ))}
          {sessions.length === 0 && <li className="text-muted">None.</li>}
        </ul>
        {form('a session', (pasted) => ({ sessionId: idIn(pasted, /\/sessions\/([0-9a-f]{32})/) }))}
      </Card>
    </div>
  );
}
