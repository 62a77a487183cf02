import { apiRoute, readJson } from '@/lib/access/api-route';
import { triageAlerts, triageSchema } from '@/lib/alerts/triage';

export const POST = apiRoute('triage', async ({ access, request }) =>
  triageAlerts(access, triageSchema.parse(await readJson(request))),
);
