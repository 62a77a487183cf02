import { apiRoute, readJson } from '@/lib/access/api-route';
import { erase, erasureRequestSchema, listErasures } from '@/lib/retention/erase';

export const GET = apiRoute('read-names', async ({ access }) => ({ items: await listErasures(access) }));

export const POST = apiRoute('administer', async ({ access, request }) =>
  Response.json(await erase(access, erasureRequestSchema.parse(await readJson(request))), { status: 202 }),
);
