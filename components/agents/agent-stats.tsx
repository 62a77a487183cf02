import type { ReactNode } from 'react';
import { capitalise, formatCount } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import type { AgentReport } from '@/lib/agents/list-agents';

export function AgentStats({ report }: { report: AgentReport }): ReactNode {
  const { owner, audience, lastSpanAt, sessions, lastRegressionRun } = report;
  const absent = (text: string): ReactNode => <span className="font-normal text-faint">{text}</span>;
  const entries = {
    Owner: owner ?? absent('None'),
    Audience: capitalise(audience),
    'Last span': lastSpanAt ? <Time value={lastSpanAt} /> : absent('Never'),
    'Sessions a week': formatCount(sessions),
    'Last regression run': lastRegressionRun ? <Time value={lastRegressionRun.ranAt} /> : absent('Never'),
  };
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-x-4 gap-y-3 rounded-lg border px-4 py-3">
      {Object.entries(entries).map(([label, value]) => (
        <div key={label}>
          <dt className="text-muted text-xs">{label}</dt>
          <dd className="mt-0.5 break-words font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
