import { apiRoute } from '@/lib/access/api-route';
import { exportPosture, postureExportSchema } from '@/lib/agents/posture/export';

export const GET = apiRoute(
  {
    summary: 'Download the release checklist',
    needs: 'read-names',
    query: postureExportSchema,
    produces: ['application/json', 'text/csv'],
  },
  ({ access, query }) => exportPosture(access, query),
);
