import { apiRoute } from '@/lib/access/api-route';
import { logQuerySchema, readLog } from '@/lib/access/read-log';
import { logAnswer } from '@/lib/api/answers';

export const GET = apiRoute(
  { summary: 'List the access log', needs: 'administer', query: logQuerySchema, answer: logAnswer },
  ({ access, query }) => readLog(access, query),
);
