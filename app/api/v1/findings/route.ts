import { apiRoute } from '@/lib/access/api-route';
import { findingFilterSchema, listFindings } from '@/lib/alerts/list-findings';
import { findingsAnswer } from '@/lib/api/answers';

export const GET = apiRoute(
  { summary: 'List findings', needs: 'read-names', query: findingFilterSchema, answer: findingsAnswer },
  ({ access, query }) => listFindings(access, query),
);
