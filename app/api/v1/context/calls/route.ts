import { apiRoute } from '@/lib/access/api-route';
import { callQuerySchema, listCalls } from '@/lib/context/list-calls';

export const GET = apiRoute(
  { summary: 'List model calls and their context fields', needs: 'read-names', query: callQuerySchema },
  ({ access, query }) => listCalls(access, query),
);
