import { apiRoute, readJson } from '@/lib/access/api-route';
import { setSuspended, suspensionSchema } from '@/lib/tools/tool-policies';

export const POST = apiRoute('administer', async ({ access, request }) => {
  const { suspended, ...ref } = suspensionSchema.parse(await readJson(request));
  return setSuspended(access, ref, suspended);
});
