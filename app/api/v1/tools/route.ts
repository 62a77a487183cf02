import { apiRoute } from '@/lib/access/api-route';
import { pageAnswer } from '@/lib/api/answers';
import { listTools, toolFilterSchema } from '@/lib/tools/list-tools';
import { forgetTool } from '@/lib/tools/review';
import { toolRefSchema } from '@/lib/tools/types';

export const GET = apiRoute(
  { summary: 'List tools', needs: 'read-names', query: toolFilterSchema, answer: pageAnswer() },
  ({ access, query }) => listTools(access, query),
);

export const DELETE = apiRoute(
  { summary: 'Forget a tool', needs: 'administer', query: toolRefSchema },
  ({ access, query }) => forgetTool(access, query),
);
