import type { ReactNode } from 'react';
import { RecordedText } from '@/components/ui/recorded-text';
import { Time } from '@/components/ui/time';
import type { TimelineEntry } from '@/lib/incidents/view-incident';

export function Timeline({ entries }: { entries: TimelineEntry[] }): ReactNode {
  return (
    <ol>
      {entries.map(({ position, time, actor, kind, summary, text }) => (
        <li
          key={position}
          className="relative break-inside-avoid pb-3 pl-5 before:absolute before:top-2 before:-bottom-2 before:left-[3px] before:border-l last:pb-0 last:before:hidden"
        >
          <span className="absolute top-1.5 left-0 size-[7px] rounded-full bg-line-strong" />
          <p className="flex items-baseline gap-3">
            <span className="min-w-0 flex-1 break-words text-muted">
              <span className="font-medium text-ink">{actor}</span> <RecordedText text={summary} />
            </span>
            <span className="text-faint text-xs">
              <Time value={time} />
            </span>
          </p>
          {text && (
            <RecordedText
              text={text}
              className={
                kind === 'commented' ? 'mt-1 block rounded-md border bg-inset px-3 py-2' : 'block text-faint text-xs'
              }
            />
          )}
        </li>
      ))}
    </ol>
  );
}
