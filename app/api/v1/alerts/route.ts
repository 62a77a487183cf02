import { apiRoute } from '@/lib/access/api-route';
import { alertQuerySchema, listAlerts } from '@/lib/alerts/list-alerts';

export const GET = apiRoute('read-names', ({ access, query }) => {
  const { limit, ...filter } = alertQuerySchema.parse(query);
  return listAlerts(access, filter, limit);
});
