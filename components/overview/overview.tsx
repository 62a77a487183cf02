import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { SeverityIcon } from '@/components/ui/badge';
import { Card, Stat } from '@/components/ui/card';
import { TimeChart } from '@/components/ui/chart';
import { capitalise, formatCount } from '@/components/ui/format';
import { EmptyState } from '@/components/ui/states';
import type { IngestStatus } from '@/lib/evidence/status';
import { SEVERITIES } from '@/lib/rules/types';
import type { OverviewView } from '@/lib/views/overview';
import { projectPath, withQuery } from '@/lib/views/paths';
import { IngestHealth } from './ingest-health';
import { OpenAlerts } from './open-alerts';
import { RiskyTools } from './risky-tools';

const GRAVEST_FIRST = SEVERITIES.toReversed();
const SERIES = GRAVEST_FIRST.map((severity) => ({ key: severity, label: capitalise(severity), tone: severity }));

interface OverviewProps {
  project: string;
  period: string;
  view: OverviewView;
  status: IngestStatus;
}

export function Overview({ project, period, view, status }: OverviewProps): ReactNode {
  const { open, points, sessions } = view;
  const base = projectPath(project);
  const sum = (counts: typeof open): number => SEVERITIES.reduce((total, severity) => total + counts[severity], 0);
  const findings = points.reduce((total, point) => total + sum(point), 0);
  const sessionsWith = (show?: string): string => withQuery(`${base}/sessions`, { period, show });
  const share = (count: number): string =>
    sessions.total > 0 ? `${Number(((count / sessions.total) * 100).toFixed(1))}% of sessions` : 'No sessions';
  return (
    <>
      <div className="grid grid-cols-2 gap-4 md:grid-cols-4">
        <Stat
          label="Open alerts"
          href={`${base}/alerts`}
          value={formatCount(sum(open))}
          detail={GRAVEST_FIRST.filter((severity) => open[severity] > 0).map((severity) => (
            <span key={severity} className="flex items-center gap-1">
              <SeverityIcon severity={severity} />
              {formatCount(open[severity])} {severity}
            </span>
          ))}
        />
        <Stat label="Sessions" href={sessionsWith()} value={formatCount(sessions.total)} detail="In this period" />
        <Stat
          label="With findings"
          href={sessionsWith('findings')}
          value={formatCount(sessions.withFindings)}
          detail={share(sessions.withFindings)}
        />
        <Stat
          label="Incomplete evidence"
          href={sessionsWith('gaps')}
          value={formatCount(sessions.withGaps)}
          detail={share(sessions.withGaps)}
        />
      </div>
      <OpenAlerts project={project} alerts={view.alerts} />
      <Card
        title="Findings over time"
        action={<span className="text-muted tabular-nums">{formatCount(findings)} in this period</span>}
      >
        {findings > 0 ? (
          <TimeChart label="Findings over time, by severity" kind="bars" points={points} series={SERIES} height={170} />
        ) : (
          <EmptyState icon={ChartColumn} title="No findings in this period" />
        )}
      </Card>
      <div className="grid gap-4 md:grid-cols-2">
        <RiskyTools project={project} tools={view.tools} />
        <IngestHealth status={status} health={view.health} />
      </div>
    </>
  );
}
