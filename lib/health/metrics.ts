import { Counter, Histogram, Registry } from 'prom-client';
import { singleton } from '@/lib/singleton';

/** What this process has done since it started. A label is a fixed word or a number, never a sender's text. */
export const metrics = singleton('metrics', () => {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    accepted: new Counter({
      name: 'headwater_ingest_requests_total',
      help: 'OTLP requests that were committed, over HTTP and gRPC.',
      labelNames: ['signal'],
      registers,
    }),
    acceptedBytes: new Counter({
      name: 'headwater_ingest_bytes_total',
      help: 'The unpacked size of those requests.',
      labelNames: ['signal'],
      registers,
    }),
    refused: new Counter({
      name: 'headwater_ingest_refusals_total',
      help: 'OTLP requests that were refused.',
      labelNames: ['reason'],
      registers,
    }),
    httpSeconds: new Histogram({
      name: 'headwater_http_request_duration_seconds',
      help: 'The time to answer an HTTP request.',
      labelNames: ['area', 'status'],
      registers,
    }),
    batchSeconds: new Histogram({
      name: 'headwater_analysis_batch_duration_seconds',
      help: 'The time that an analysis thread spent on a batch.',
      buckets: [0.01, 0.05, 0.25, 1, 5, 15, 60],
      registers,
    }),
    threadRestarts: new Counter({
      name: 'headwater_analysis_thread_restarts_total',
      help: 'Analysis threads that died or overran.',
      registers,
    }),
  };
});
