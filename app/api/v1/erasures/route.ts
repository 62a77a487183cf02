import { apiRoute } from '@/lib/access/api-route';
import { listAnswer } from '@/lib/api/answers';
import { erase, erasureRequestSchema, erasureSchema, listErasures } from '@/lib/retention/erase';

export const GET = apiRoute(
  { summary: 'List erasures', needs: 'read-names', answer: listAnswer(erasureSchema) },
  async ({ access }) => ({ items: await listErasures(access) }),
);

export const POST = apiRoute(
  {
    summary: 'Erase a user or a session',
    needs: 'administer',
    body: erasureRequestSchema,
    status: 202,
    answer: erasureSchema,
  },
  ({ access, body }) => erase(access, body),
);
