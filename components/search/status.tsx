import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { formatCount, plural } from '@/components/ui/format';
import type { Results, useSearch } from './use-search';

function sentenceOf({ match, progress, state }: Results, canReveal: boolean): string {
  if (match === 'value') return 'Matched as a whole value, in any case or formatting.';
  if (!progress) return state === 'running' ? 'Searching…' : 'Stopped.';
  const { scanned, total, unread } = progress;
  const verb = { running: 'Scanning:', stopped: 'Stopped after', idle: 'Scanned' }[state];
  const count = scanned < total ? `${formatCount(scanned)} of ${plural(total, 'session')}` : plural(total, 'session');
  const masked = canReveal ? '' : ' Masked values are left out.';
  return `${verb} ${count}.${unread > 0 ? ` The text of ${formatCount(unread)} has expired or cannot be read.` : ''}${masked}`;
}

interface StatusProps {
  search: ReturnType<typeof useSearch>;
  canReveal: boolean;
  onScan: () => void;
}

export function Status({ search, canReveal, onScan }: StatusProps): ReactNode {
  const { state, match, progress } = search;
  const percent = progress ? Math.min(100, Math.round((100 * progress.scanned) / Math.max(1, progress.total))) : 0;
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
      <p role="status" aria-busy={state === 'running'} className="flex-1 text-muted tabular-nums">
        {sentenceOf(search, canReveal)}
      </p>
      {state !== 'idle' && progress && (
        <div
          role="progressbar"
          aria-label="Sessions scanned"
          aria-valuenow={percent}
          className="h-1.5 w-40 overflow-hidden rounded-full bg-hover"
        >
          <div className="h-full bg-accent-solid transition-[width]" style={{ width: `${percent}%` }} />
        </div>
      )}
      {(state !== 'idle' || match === 'value') && (
        <Button size="sm" onClick={{ running: search.cancel, stopped: () => search.more(), idle: onScan }[state]}>
          {{ running: 'Cancel', stopped: 'Continue', idle: 'Also look inside longer text' }[state]}
        </Button>
      )}
    </div>
  );
}
