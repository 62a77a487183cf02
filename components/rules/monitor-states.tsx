import type { ReactNode } from 'react';
import { Dot } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Name } from '@/components/ui/visible-text';
import type { MonitorState } from '@/lib/monitors/monitor-states';
import { OffsetPager, type Paged } from './offset-pager';

const TONES = { off: 'muted', 'not-applicable': 'muted', learning: 'warn', watching: 'good', firing: 'bad' } as const;

export function MonitorStates({ page }: { page: Paged<MonitorState> }): ReactNode {
  return (
    <Card
      flush
      title="State now"
      description="Under the saved settings. A baseline counts only once it has been learned."
    >
      <ul className="divide-y">
        {page.items.map(({ agent, tool, environment, state, text }) => (
          <li
            key={JSON.stringify([agent, tool, environment])}
            className="flex flex-wrap items-center gap-x-3 px-4 py-2"
          >
            <span className="min-w-0 flex-1 basis-48 truncate">
              <Name mono={Boolean(tool)}>{tool || agent}</Name>
              <span className="ml-3 text-muted">
                <Name mono={false}>{[tool && agent, environment].filter(Boolean).join(' · ')}</Name>
              </span>
            </span>
            <span className="flex items-center gap-2 tabular-nums">
              {text}
              <Dot tone={TONES[state]} />
            </span>
          </li>
        ))}
      </ul>
      {page.total === 0 && <p className="px-4 py-3 text-faint">No traffic that this monitor watches has arrived.</p>}
      <OffsetPager param="states" label="Pages of states" page={page} />
    </Card>
  );
}
