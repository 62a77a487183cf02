import { apiRoute } from '@/lib/access/api-route';
import { exportLog, logExportSchema } from '@/lib/access/read-log';

export const GET = apiRoute(
  {
    summary: 'Download the access log',
    needs: 'administer',
    query: logExportSchema,
    produces: ['text/csv', 'application/jsonl'],
  },
  ({ access, query }) => exportLog(access, query),
);
