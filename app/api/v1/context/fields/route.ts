import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { fieldSummarySchema } from '@/lib/context/summarise-fields';
import { totalsByField, totalsQuerySchema } from '@/lib/context/totals';

export const GET = apiRoute(
  {
    summary: 'Total the audit trail by field',
    needs: 'read-names',
    query: totalsQuerySchema,
    answer: pageAnswer(fieldSummarySchema),
  },
  ({ access, query }) => totalsByField(access, query),
);
