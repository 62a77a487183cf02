import { apiRoute } from '@/lib/access/api-route';
import { findingFilterSchema, listFindings } from '@/lib/alerts/list-findings';

export const GET = apiRoute('read-names', ({ access, query }) =>
  listFindings(access, findingFilterSchema.parse(query)),
);
