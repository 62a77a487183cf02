'use client';

import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { plural } from '@/components/ui/format';
import { visibleRuns } from '@/components/ui/visible-text';
import type { Change } from '@/lib/tuning/changes';
import { describeChange } from '@/lib/tuning/describe-change';
import { useDraft } from './draft';

/** A value of the configuration. It may have been copied from a trace, so invisible characters are shown. */
export function Value({ text, className = '' }: { text: string; className?: string }): ReactNode {
  return <span className={`recorded min-w-0 font-mono text-xs ${className}`}>{visibleRuns(text, 0)}</span>;
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const { subject, place, before, after } = describeChange(change, useDraft().rules);
  return (
    <li className="grid gap-x-6 gap-y-1 px-3 py-2 sm:grid-cols-2">
      <span className="min-w-0 break-words">
        <span className="font-medium">{subject}</span>
        <span className="block text-muted text-xs">{place}</span>
      </span>
      <span className="flex min-w-0 items-center gap-2">
        {before === undefined && <Badge tone="good">Added</Badge>}
        {after === undefined && <Badge tone="bad">Removed</Badge>}
        {before !== undefined && <Value text={before} className="text-muted" />}
        {before !== undefined && after !== undefined && (
          <ArrowRight aria-label="becomes" className="size-3.5 text-faint" />
        )}
        {after !== undefined && <Value text={after} />}
      </span>
    </li>
  );
}

export function ChangeList({ changes, total }: { changes: Change[]; total: number }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border">
      {changes.map((change, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: masked changes can be alike, and a row has no state.
        <ChangeRow key={index} change={change} />
      ))}
      {total > changes.length && (
        <li className="px-3 py-2 text-muted">and {plural(total - changes.length, 'more change')}</li>
      )}
    </ul>
  );
}
