import { apiRoute } from '@/lib/access/api-route';
import { listAgents } from '@/lib/agents/list-agents';
import { offsetPageSchema } from '@/lib/views/offset-page';

export const GET = apiRoute('read-names', ({ access, query }) => listAgents(access, offsetPageSchema.parse(query)));
