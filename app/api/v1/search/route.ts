import { apiRoute, readJson } from '@/lib/access/api-route';
import { searchPage } from '@/lib/search/answers';
import { searchSchema } from '@/lib/search/schemas';

export const POST = apiRoute('read-content', async ({ access, request, query }) => {
  const input = searchSchema.parse(await readJson(request));
  return searchPage(access, { ...input, cursor: input.cursor ?? query.cursor }, request.signal);
});
