import { ArrowUpRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { IncidentBadges } from '@/components/incidents/incident-badges';
import { OpenFromAlert } from '@/components/incidents/open-from-alert';
import { ReviewLink, ToolName } from '@/components/tools/alert-links';
import { Badge, SeverityBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { formatCount } from '@/components/ui/format';
import { Properties, Section } from '@/components/ui/page';
import { Sparkline } from '@/components/ui/sparkline';
import { Notice } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { Name } from '@/components/ui/visible-text';
import type { Neighbours } from '@/lib/alerts/neighbours';
import type { AlertView } from '@/lib/views/alert';
import { projectPath, sessionPath, withQuery } from '@/lib/views/paths';
import type { PlaceView } from '@/lib/views/session/types';
import { AlertDrawer } from './alert-drawer';
import { AlertHistory } from './alert-history';
import { Evidence } from './evidence';
import { STATUS_LABELS } from './statuses';
import { TriageButtons } from './triage-buttons';

interface AlertDetailsProps {
  project: string;
  view: AlertView;
  /** Where the alert stands in the list behind it. */
  inList: { listed: string[]; neighbours: Neighbours; total: number };
  canTriage: boolean;
  /** The list's own parameters, to keep in links. */
  query: Record<string, string>;
}

export function AlertDetails({ project, view, inList, canTriage, query }: AlertDetailsProps): ReactNode {
  const { alert, findings, shown, evidence, runbook, tags } = view;
  const hrefOf = (place: PlaceView | undefined): string =>
    sessionPath(
      project,
      shown?.sessionKey ?? '',
      place && { step: place.step, path: place.path, start: place.start, end: place.end },
    );
  const sessionHref = evidence && hrefOf(evidence.sink ?? evidence.source);
  return (
    <AlertDrawer
      id={alert.id}
      {...inList}
      sessionHref={sessionHref}
      title={
        <>
          <SeverityBadge severity={alert.severity} />
          <span className="line-clamp-2">{alert.title}</span>
        </>
      }
      footer={
        (sessionHref || canTriage) && (
          <>
            <TriageButtons statuses={[alert.status]} />
            {sessionHref && (
              <ButtonLink
                href={sessionHref}
                variant="primary"
                aria-keyshortcuts="o"
                className="max-sm:h-9 max-sm:grow sm:ml-auto"
              >
                Open in session
                <ArrowUpRight />
              </ButtonLink>
            )}
          </>
        )
      }
    >
      <div className="flex items-start justify-between gap-x-6 gap-y-2 max-sm:flex-col">
        <p className="min-w-0 break-words font-medium text-lg leading-snug tracking-tight">
          {shown?.title ?? alert.sentence}
        </p>
        <div className="flex shrink-0 gap-1">
          <IncidentBadges project={project} about={{ alertId: alert.id }} />
          <OpenFromAlert alertId={alert.id} findingId={shown?.id} />
        </div>
      </div>
      {evidence && (evidence.source || evidence.sink) && (
        <Evidence evidence={evidence} tone={alert.severity} hrefOf={hrefOf} />
      )}
      {view.missing && <Notice>{view.missing}</Notice>}
      {runbook && (
        <Section title="What to do">
          <p className="max-w-prose">{runbook}</p>
          <ReviewLink project={project} finding={shown} />
        </Section>
      )}
      <div className="grid gap-6 border-t pt-5 md:grid-cols-2">
        <Section title="Details">
          <Properties
            entries={{
              Status: STATUS_LABELS[alert.status],
              Until: alert.snoozedUntil && <Time value={alert.snoozedUntil} format="full" />,
              Assignee: alert.assignee,
              Agent: <Name mono={false}>{alert.agent}</Name>,
              Tool: alert.tool && <ToolName project={project} subject={alert} />,
              Target: alert.target && <Name>{alert.target}</Name>,
              Rule: (
                <Link
                  href={`${projectPath(project)}/rules/${alert.rule}`}
                  prefetch={false}
                  className="text-accent hover:underline"
                >
                  <Name>{alert.rule}</Name>
                </Link>
              ),
              'First seen': <Time value={alert.firstSeenAt} format="full" />,
              'Last seen': <Time value={alert.lastSeenAt} format="full" />,
              'Last 7 days': (
                <Sparkline values={alert.trend} label="Findings in the last 7 days" tone={alert.severity} />
              ),
              Tags: tags.length > 0 && (
                <span className="flex flex-wrap gap-1">
                  {tags.map((tag) => (
                    <Badge key={tag}>{tag}</Badge>
                  ))}
                </span>
              ),
            }}
          />
        </Section>
        <Section
          title="Latest findings"
          aside={
            <span className="text-faint">
              {findings.length} of {formatCount(alert.count)}
            </span>
          }
        >
          <ol className="divide-y overflow-hidden rounded-lg border empty:hidden">
            {findings.map(({ id, time, traceId }) => (
              <li key={id}>
                <Link
                  href={withQuery('', { ...query, finding: id })}
                  replace
                  scroll={false}
                  prefetch={false}
                  aria-current={id === shown?.id}
                  className="flex h-8 items-center justify-between gap-3 px-3 -outline-offset-2 hover:bg-hover aria-[current=true]:bg-accent/8"
                >
                  <Time value={time} format="full" />
                  <span className="font-mono text-faint text-xs" title={`Trace ${traceId}`}>
                    {traceId.slice(0, 8)}
                  </span>
                </Link>
              </li>
            ))}
          </ol>
        </Section>
      </div>
      <AlertHistory history={view.history} />
    </AlertDrawer>
  );
}
