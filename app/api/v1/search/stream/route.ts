import { apiRoute, readJson } from '@/lib/access/api-route';
import { searchStream } from '@/lib/search/answers';
import { searchSchema } from '@/lib/search/schemas';

/** The second header keeps a proxy from holding back progress. */
const headers = { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' };

export const POST = apiRoute('read-content', async ({ access, request }) => {
  const reports = await searchStream(access, searchSchema.parse(await readJson(request)));
  return new Response(reports, { headers });
});
