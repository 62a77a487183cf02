import { apiRoute } from '@/lib/access/api-route';
import { backtestSchema, startBacktest } from '@/lib/tuning/backtest/start';

/** The second header keeps a proxy from holding back progress. */
const headers = { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' };

export const POST = apiRoute(
  {
    summary: 'Replay stored sessions under a change',
    needs: 'tune',
    body: backtestSchema,
    produces: ['application/x-ndjson'],
  },
  async ({ access, body, request }) => {
    const reports = await startBacktest(access, body);
    return new Response(reports.pipeThrough(new TransformStream(), { signal: request.signal }), { headers });
  },
);
