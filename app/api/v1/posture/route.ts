import { apiRoute } from '@/lib/access/api-route';
import { exportPosture, postureExportSchema } from '@/lib/agents/posture/export';

export const GET = apiRoute('read-names', ({ access, query }) =>
  exportPosture(access, postureExportSchema.parse(query)),
);
