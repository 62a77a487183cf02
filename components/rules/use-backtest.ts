import { useEffect, useState } from 'react';
import { type BacktestReport, EMPTY_REPORT } from '@/lib/tuning/backtest/outcome';
import { callApi } from './call-api';

async function follow(
  url: string,
  body: string,
  signal: AbortSignal,
  show: (report: BacktestReport) => void,
): Promise<void> {
  const response = await callApi(url, JSON.parse(body), { signal });
  const reader = (response.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    const newest = lines.at(-1);
    if (newest) show(JSON.parse(newest));
  }
}

/**
 * Runs a backtest for as long as there is a request, and starts over when that changes. `report` is the newest, and
 * `finished` the last one that was complete.
 */
export function useBacktest(
  url: string,
  request: object | undefined,
  pauseMs = 0,
): { report: BacktestReport; finished?: BacktestReport } {
  const [report, setReport] = useState(EMPTY_REPORT);
  const [finished, setFinished] = useState<BacktestReport>();
  if (report.done && report !== finished) setFinished(report);
  const body = JSON.stringify(request);
  useEffect(() => {
    if (!body) return;
    const stopping = new AbortController();
    setReport(EMPTY_REPORT);
    const timer = setTimeout(() => {
      follow(url, body, stopping.signal, setReport).catch(({ message }: Error) => {
        if (!stopping.signal.aborted) setReport((last) => ({ ...last, error: message }));
      });
    }, pauseMs);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [url, body, pauseMs]);
  return { report, finished };
}
