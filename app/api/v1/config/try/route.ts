import { apiRoute, readJson } from '@/lib/access/api-route';
import { sampleSchema, trySample } from '@/lib/tuning/try-sample';

export const POST = apiRoute('tune', async ({ access, request }) =>
  trySample(access, sampleSchema.parse(await readJson(request))),
);
