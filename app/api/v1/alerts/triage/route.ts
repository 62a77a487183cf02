import { apiRoute } from '@/lib/access/api-route';
import { triageAlerts, triageSchema } from '@/lib/alerts/triage';

export const POST = apiRoute({ summary: 'Triage alerts', needs: 'triage', body: triageSchema }, ({ access, body }) =>
  triageAlerts(access, body),
);
