'use client';

import clsx from 'clsx';
import { ChartNoAxesGantt, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDuration } from '@/components/ui/format';
import { RecordedText } from '@/components/ui/recorded-text';
import { EmptyState } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { useUrlState } from '@/components/ui/use-url-state';
import type { TraceView } from '@/lib/views/session/waterfall';

const COLUMNS = 'grid grid-cols-[minmax(0,2fr)_4.5rem_minmax(0,3fr)] items-center gap-x-3 px-4 sm:px-6';
const DEEPEST_INDENT = 10;

function Trace({ trace }: { trace: TraceView }): ReactNode {
  const { values, set } = useUrlState(['trace', 'span', 'value']);
  const length = Math.max(trace.end - trace.start, 0);
  const share = (ms: number): string => `${length > 0 ? Math.min(100, Math.max(0, (ms / length) * 100)) : 0}%`;
  return (
    <section aria-label={`Trace ${trace.traceId}`} className="border-b pb-1">
      <header className={clsx(COLUMNS, 'sticky top-0 z-10 mb-1 h-8 border-b bg-inset text-faint text-xs')}>
        <span className="col-span-2 flex gap-3">
          <span className="text-muted">
            <Time value={trace.start} format="clock" />
          </span>
          <span className="truncate font-mono">{trace.traceId}</span>
        </span>
        <span className="flex justify-between tabular-nums">
          <span>0</span>
          <span>{formatDuration(length)}</span>
        </span>
      </header>
      <ol>
        {trace.spans.map(({ id, name, depth, start, end, failed }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={values.trace === trace.traceId && values.span === id}
              onClick={() => set({ trace: trace.traceId, span: id, value: null })}
              className={clsx(
                COLUMNS,
                'h-7.5 w-full text-left -outline-offset-2 hover:bg-hover aria-[current=true]:bg-accent/10',
              )}
            >
              <span className="flex h-full items-center gap-1.5">
                {depth > 0 && (
                  <span
                    className="depth-guides h-full shrink-0"
                    style={{ width: Math.min(depth, DEEPEST_INDENT) * 14 - 6 }}
                  />
                )}
                <RecordedText text={name} className="truncate" />
                {failed && <CircleX role="img" aria-hidden={false} aria-label="Failed" className="size-3.5 text-bad" />}
              </span>
              <span className="whitespace-nowrap text-right text-muted text-xs tabular-nums">
                {formatDuration(Math.max(0, end - start))}
              </span>
              <span className="relative h-2.5">
                <span
                  className={clsx('absolute inset-y-0 min-w-0.5 rounded-xs', failed ? 'bg-bad/80' : 'bg-accent/60')}
                  style={{ left: share(start - trace.start), width: share(end - start) }}
                />
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Each trace has its own time axis, since a session's traces can lie hours apart. */
export function Waterfall({ traces }: { traces: TraceView[] }): ReactNode {
  if (traces.length === 0) {
    return (
      <EmptyState icon={ChartNoAxesGantt} title="No spans here">
        This session is known from log records alone, or its spans are still on their way.
      </EmptyState>
    );
  }
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      {traces.map((trace) => (
        <Trace key={trace.traceId} trace={trace} />
      ))}
    </div>
  );
}
