import { apiRoute } from '@/lib/access/api-route';
import { listAgents } from '@/lib/agents/list-agents';
import { offsetPageSchema } from '@/lib/views/offset-page';

export const GET = apiRoute(
  { summary: 'List agents', needs: 'read-names', query: offsetPageSchema },
  ({ access, query }) => listAgents(access, query),
);
