import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { type Series, TimeChart } from '@/components/ui/chart';
import { formatCount, plural } from '@/components/ui/format';
import { EmptyState } from '@/components/ui/states';
import type { Access } from '@/lib/access/access';
import type { PlanCounts } from '@/lib/agents/plan-counts';
import { plansOverTime } from '@/lib/agents/plans-over-time';
import { readPreferences } from '@/lib/views/preferences';

type Counted = Series & { key: keyof PlanCounts };

const OUTCOMES: Counted[] = [
  { key: 'followed', label: 'Followed', tone: 'good' },
  { key: 'unfinished', label: 'Not finished', tone: 'muted' },
  { key: 'deviated', label: 'Deviated', tone: 'bad' },
];
const ALARMS: Counted[] = [
  { key: 'no-match', label: 'No tool fits', tone: 'high' },
  { key: 'low-confidence', label: 'Low confidence', tone: 'medium' },
  { key: 'ambiguous', label: 'Several tools fit', tone: 'muted' },
];

/** Plan consistency and match alarms. An agent that records no plans has neither. */
export async function AgentCharts({ access, agent }: { access: Access; agent: string }): Promise<ReactNode> {
  const points = await plansOverTime(access, agent, (await readPreferences()).zone);
  if (points.length === 0) return null;
  const total = (series: Counted[]): number =>
    points.reduce((sum, point) => sum + series.reduce((part, { key }) => part + point[key], 0), 0);
  const [plans, alarms] = [total(OUTCOMES), total(ALARMS)];
  const consistent = total(OUTCOMES.filter(({ key }) => key !== 'deviated'));
  // Rounded down, so that 100% means that none deviated.
  const share = Math.floor((consistent / plans) * 1000) / 10;
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <Card
        title="Plan consistency"
        description="Plans that no call went against, in seven days."
        action={<span className="text-muted tabular-nums">{`${share}% of ${plural(plans, 'plan')}`}</span>}
      >
        <TimeChart label="Plans over time, by outcome" kind="bars" points={points} series={OUTCOMES} height={170} />
      </Card>
      <Card
        title="Match alarms"
        description="Steps that the matcher refused or asked about, in seven days."
        action={<span className="text-muted tabular-nums">{formatCount(alarms)}</span>}
      >
        {alarms > 0 ? (
          <TimeChart
            label="Match alarms over time, by cause"
            kind="bars"
            points={points}
            series={ALARMS}
            height={170}
          />
        ) : (
          <EmptyState icon={ChartColumn} title="No match alarms" />
        )}
      </Card>
    </div>
  );
}
