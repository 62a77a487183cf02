import { apiRoute, readText } from '@/lib/access/api-route';
import { addDefinitions, importSchema } from '@/lib/tools/add-definitions';

export const POST = apiRoute('tune', async ({ access, request, query }) =>
  addDefinitions(access, await readText(request), importSchema.parse(query)),
);
