import { apiRoute, readJson } from '@/lib/access/api-route';
import { reanalyse } from '@/lib/tuning/reanalyse';
import { sessionRangeSchema } from '@/lib/tuning/session-range';

export const POST = apiRoute('tune', async ({ access, request }) =>
  reanalyse(access, sessionRangeSchema.parse(await readJson(request))),
);
