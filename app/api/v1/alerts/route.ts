import { apiRoute } from '@/lib/access/api-route';
import { alertQuerySchema, listAlerts } from '@/lib/alerts/list-alerts';
import { pageAnswer } from '@/lib/api/answers';

export const GET = apiRoute(
  { summary: 'List alerts', needs: 'read-names', query: alertQuerySchema, answer: pageAnswer() },
  ({ access, query: { limit, ...filter } }) => listAlerts(access, filter, limit),
);
