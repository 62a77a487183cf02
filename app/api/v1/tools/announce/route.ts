import { apiRoute, readText } from '@/lib/access/api-route';
import { addDefinitions, announceSchema } from '@/lib/tools/add-definitions';

export const POST = apiRoute(
  {
    summary: "Announce a release's tool definitions",
    needs: 'tune',
    query: announceSchema,
    upload: 'application/json',
  },
  async ({ access, request, query }) => addDefinitions(access, await readText(request), query),
);
