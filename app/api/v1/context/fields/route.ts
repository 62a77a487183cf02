import { apiRoute } from '@/lib/access/api-route';
import { totalsByField, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute(
  { summary: 'Total the audit trail by field', needs: 'read-names', query: totalsQuerySchema },
  ({ access, query }) => totalsByField(access, query),
);
