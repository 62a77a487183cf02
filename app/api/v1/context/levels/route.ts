import { apiRoute, readJson } from '@/lib/access/api-route';
import { fieldLevelSchema, setFieldLevel } from '@/lib/context/set-level';

export const PUT = apiRoute('tune', async ({ access, request }) =>
  setFieldLevel(access, fieldLevelSchema.parse(await readJson(request))),
);
