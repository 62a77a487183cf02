import { apiRoute } from '@/lib/access/api-route';
import { monitorStates, monitorStatesQuery } from '@/lib/monitors/monitor-states';

export const GET = apiRoute('read-names', async ({ access, query }) => ({
  items: await monitorStates(access, monitorStatesQuery.parse(query)),
}));
