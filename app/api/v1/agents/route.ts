import { apiRoute } from '@/lib/access/api-route';
import { agentReportSchema, listAgents } from '@/lib/agents/list-agents';
import { pageAnswer } from '@/lib/api/answers';
import { offsetPageSchema } from '@/lib/views/offset-page';

export const GET = apiRoute(
  { summary: 'List agents', needs: 'read-names', query: offsetPageSchema, answer: pageAnswer(agentReportSchema) },
  ({ access, query }) => listAgents(access, query),
);
