import type { ReactNode } from 'react';
import { Section } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import type { HistoryEntry } from '@/lib/alerts/history';
import { EVENT_LABELS } from '@/lib/alerts/message';

function describe({ event, assignee }: HistoryEntry): string {
  if (event !== 'assigned') return EVENT_LABELS[event];
  return assignee ? `Assigned to ${assignee}` : 'Unassigned';
}

export function AlertHistory({ history }: { history: HistoryEntry[] }): ReactNode {
  if (history.length === 0) return null;
  return (
    <Section title="History">
      <ol className="flex flex-col gap-1.5">
        {history.map((entry) => (
          <li key={entry.id} className="flex justify-between gap-4">
            <span className="min-w-0 break-words">
              {describe(entry)}
              {entry.actor && <span className="text-muted"> by {entry.actor}</span>}
            </span>
            <span className="text-faint">
              <Time value={entry.time} />
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
