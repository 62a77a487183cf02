import { apiRoute } from '@/lib/access/api-route';
import { listAnswer } from '@/lib/api/answers';
import { monitorStateSchema, monitorStates, monitorStatesQuery } from '@/lib/monitors/monitor-states';

export const GET = apiRoute(
  {
    summary: 'List the state of each monitor',
    needs: 'read-names',
    query: monitorStatesQuery,
    answer: listAnswer(monitorStateSchema),
  },
  async ({ access, query }) => ({
    items: await monitorStates(access, query),
  }),
);
