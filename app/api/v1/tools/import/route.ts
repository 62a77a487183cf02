import { apiRoute, readText } from '@/lib/access/api-route';
import { addDefinitions, importSchema } from '@/lib/tools/add-definitions';

export const POST = apiRoute(
  { summary: 'Import tool definitions', needs: 'tune', query: importSchema, upload: 'application/json' },
  async ({ access, request, query }) => addDefinitions(access, await readText(request), query),
);
