import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { callQuerySchema, listCalls } from '@/lib/context/list-calls';
import { auditedCallSchema } from '@/lib/context/types';

export const GET = apiRoute(
  {
    summary: 'List model calls and their context fields',
    needs: 'read-names',
    query: callQuerySchema,
    answer: pageAnswer(auditedCallSchema),
  },
  ({ access, query }) => listCalls(access, query),
);
