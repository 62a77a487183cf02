import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { contextUserSchema } from '@/lib/context/list-users';
import { totalsByUser, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute(
  {
    summary: 'Total the audit trail by user',
    needs: 'read-names',
    query: totalsQuerySchema,
    answer: pageAnswer(contextUserSchema),
  },
  ({ access, query }) => totalsByUser(access, query),
);
