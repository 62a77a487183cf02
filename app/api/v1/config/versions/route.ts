import { apiRoute } from '@/lib/access/api-route';
import { historyQuerySchema, listVersions } from '@/lib/tuning/history';

export const GET = apiRoute(
  { summary: 'List versions of the configuration', needs: 'read-names', query: historyQuerySchema },
  ({ access, query }) => listVersions(access, query),
);
