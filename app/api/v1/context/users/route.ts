import { apiRoute } from '@/lib/access/api-route';
import { totalsByUser, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute(
  { summary: 'Total the audit trail by user', needs: 'read-names', query: totalsQuerySchema },
  ({ access, query }) => totalsByUser(access, query),
);
