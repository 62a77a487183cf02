import { apiRoute } from '@/lib/access/api-route';
import { contextExportSchema, exportCalls } from '@/lib/context/export-calls';

export const GET = apiRoute(
  {
    summary: 'Download the context audit trail',
    needs: 'read-names',
    query: contextExportSchema,
    produces: ['text/csv', 'application/jsonl'],
  },
  ({ access, query }) => exportCalls(access, query),
);
