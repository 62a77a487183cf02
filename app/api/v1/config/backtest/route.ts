import { apiRoute, readJson } from '@/lib/access/api-route';
import { backtestSchema, startBacktest } from '@/lib/tuning/backtest/start';

/** The second header keeps a proxy from holding back progress. */
const headers = { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' };

export const POST = apiRoute('tune', async ({ access, request }) => {
  const reports = await startBacktest(access, backtestSchema.parse(await readJson(request)));
  return new Response(reports.pipeThrough(new TransformStream(), { signal: request.signal }), { headers });
});
