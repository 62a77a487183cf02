import { apiRoute, readJson } from '@/lib/access/api-route';
import { reviewSchema, reviewVersions } from '@/lib/tools/review';

export const POST = apiRoute('tune', async ({ access, request }) =>
  reviewVersions(access, reviewSchema.parse(await readJson(request))),
);
