import { apiRoute, readJson } from '@/lib/access/api-route';
import { userIdSchema, userKeyOf } from '@/lib/context/filter';

export const POST = apiRoute('read-names', async ({ access, request }) => ({
  userKey: await userKeyOf(access, userIdSchema.parse(await readJson(request)).id),
}));
