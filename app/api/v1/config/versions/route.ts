import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { historyQuerySchema, listVersions } from '@/lib/tuning/history';

export const GET = apiRoute(
  {
    summary: 'List versions of the configuration',
    needs: 'read-names',
    query: historyQuerySchema,
    answer: pageAnswer(),
  },
  ({ access, query }) => listVersions(access, query),
);
