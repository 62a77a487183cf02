import { apiRoute } from '@/lib/access/api-route';
import { searchStream } from '@/lib/search/answers';
import { searchSchema } from '@/lib/search/schemas';

/** The second header keeps a proxy from holding back progress. */
const headers = { 'content-type': 'application/x-ndjson', 'x-accel-buffering': 'no' };

export const POST = apiRoute(
  {
    summary: 'Search, with snippets and progress',
    needs: 'read-content',
    body: searchSchema,
    produces: ['application/x-ndjson'],
  },
  async ({ access, body }) => {
    const reports = await searchStream(access, body);
    return new Response(reports, { headers });
  },
);
