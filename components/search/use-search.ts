import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { callApi } from '@/components/rules/call-api';
import type { Search } from '@/lib/search/schemas';
import type { Hit, Report } from '@/lib/search/types';
import { withQuery } from '@/lib/views/paths';

export type Request = Partial<Pick<Search, 'q' | 'selected' | 'match' | 'from' | 'to'>>;
export type List = 'sent' | 'seen';

export interface Results extends Pick<Report, 'progress' | 'totals' | 'quote'> {
  match?: Report['match'];
  hits: Hit[];
  /** Undefined before the start, and null at the end. */
  cursors: Partial<Record<List, string | null>>;
  state: 'running' | 'stopped' | 'idle';
  error?: string;
}

const STARTING: Results = { hits: [], cursors: {}, state: 'running' };

async function* reportsOf(project: string, body: object, signal: AbortSignal): AsyncGenerator<Report> {
  const response = await callApi(withQuery('/api/v1/search/stream', { project }), body, { signal });
  const reader = (response.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw new Error(report.error);
      yield report;
    }
  }
}

/** A request counts from its cursor, and the screen from the start of the period. */
function progressAfter(before: Results['progress'], now: Results['progress']): Results['progress'] {
  if (!before || !now) return now;
  const scanned = Math.max(0, before.total - now.total + now.scanned);
  return { total: before.total, scanned, unread: before.unread + now.unread };
}

interface Controls {
  /** Reads the next page of one list, or goes on after a stop. */
  more: (list?: List) => void;
  cancel: () => void;
}

/** Searches for as long as the request stays the same object. */
export function useSearch(project: string, request: Request): Results & Controls {
  const [results, setResults] = useState(STARTING);
  const stopping = useRef<AbortController>(undefined);

  async function read(from: Results, list: List | undefined, signal: AbortSignal): Promise<Results> {
    const body = { ...request, sentOut: list && list === 'sent', cursor: from.cursors[list ?? 'sent'] };
    let now = from;
    for await (const { items, nextCursor, progress, totals = now.totals, match, quote } of reportsOf(
      project,
      body,
      signal,
    )) {
      signal.throwIfAborted();
      const known = new Set(now.hits.map(({ sessionKey }) => sessionKey));
      now = {
        match,
        quote,
        totals,
        state: 'running',
        hits: [...now.hits, ...items.filter(({ sessionKey }) => !known.has(sessionKey))],
        cursors: list ? { ...now.cursors, [list]: nextCursor } : { sent: nextCursor, seen: nextCursor },
        progress: list === 'seen' ? now.progress : progressAfter(from.progress, progress),
      };
      setResults(now);
    }
    return now;
  }

  async function run(from: Results, list?: List): Promise<void> {
    stopping.current?.abort();
    stopping.current = new AbortController();
    const { signal } = stopping.current;
    setResults({ ...from, state: 'running', error: undefined });
    try {
      let now = await read(from, list, signal);
      // The few sessions that sent out a common value must not hide behind the many that saw it.
      if (!list && now.cursors.sent) now = await read(now, 'sent', signal);
      setResults({ ...now, state: 'idle' });
    } catch (error) {
      if (!signal.aborted) setResults((last) => ({ ...last, state: 'stopped', error: (error as Error).message }));
    }
  }

  const start = useEffectEvent((_: Request) => void run(STARTING));
  useEffect(() => {
    start(request);
    return () => stopping.current?.abort();
  }, [request]);

  const { sent, seen } = results.cursors;
  return {
    ...results,
    more: (list) => void run(results, list ?? (sent === seen ? undefined : sent === null ? 'seen' : 'sent')),
    cancel() {
      stopping.current?.abort();
      setResults((last) => ({ ...last, state: 'stopped' }));
    },
  };
}
