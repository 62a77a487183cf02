import Link from 'next/link';
import type { ReactNode } from 'react';
import { Time } from '@/components/ui/time';
import { projectPath, withQuery } from '@/lib/views/paths';

export interface FindingLink {
  alertId: string;
  findingId: string;
  lead: ReactNode;
  sentence: string;
  time: Date;
}

/** Sentences hold names only. The evidence behind each is in the alert, for those who may read content. */
export function FindingLinks({ project, items }: { project: string; items: FindingLink[] }): ReactNode {
  return (
    <ul className="divide-y">
      {items.map(({ alertId, findingId, lead, sentence, time }) => (
        <li key={findingId}>
          <Link
            href={withQuery(`${projectPath(project)}/alerts`, { alert: alertId, finding: findingId })}
            prefetch={false}
            className="flex min-h-10 items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-hover"
          >
            {lead}
            <span className="min-w-0 flex-1 break-words">{sentence}</span>
            <span className="text-muted max-sm:hidden">
              <Time value={time} />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
